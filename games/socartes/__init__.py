"""All of SoCartes: its rules, bots, table, coach and lesson."""
