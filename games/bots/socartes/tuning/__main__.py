from games.bots.socartes.tuning.command import main

if __name__ == "__main__":
    main()
