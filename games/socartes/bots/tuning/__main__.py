from games.socartes.bots.tuning.command import main

if __name__ == "__main__":
    main()
