"""All of Soft poker: its rules, bots, table, coach and lesson."""
