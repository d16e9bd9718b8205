"""What a table's pages show, built for one viewer."""
