"""What needs several packages: the home page, groups' pages, health, backups and commands."""
