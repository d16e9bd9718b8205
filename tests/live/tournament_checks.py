"""Checks a finished tournament against its games, with none of the tournaments' own code."""

import html
import io
import json
import re
from collections import defaultdict
from fractions import Fraction
from itertools import combinations
from statistics import mean
from typing import NamedTuple

import pytest
from openpyxl import load_workbook


class Finish(NamedTuple):
    name: str
    place: int
    score: int
    points: Fraction


class Line(NamedTuple):
    place: int
    points: Fraction
    opposition: Fraction
    score: int


def games_of(crowd):
    """By round, table and seat: how each game ended by its rules."""
    numbers = range(1, crowd.read("round_number") + 1)
    return [[_finishes(crowd, table) for table in crowd.tables_of(number)] for number in numbers]


def _finishes(crowd, table):
    [row] = crowd.site.sql("SELECT places, scores FROM tables_result WHERE table_id = ?", table)
    places, scores = map(json.loads, row)
    ladder = [6 - Fraction(6 * rung, len(places) - 1) for rung in range(len(places))]
    rungs = list(zip(sorted(places), ladder, strict=True))
    points = [mean(worth for at, worth in rungs if at == place) for place in places]
    return [
        Finish(*seat) for seat in zip(crowd.names_at(table), places, scores, points, strict=True)
    ]


def names_in(tables):
    return sorted(finish.name for table in tables for finish in table)


def rematches_in(rounds):
    pairs = [
        pair for each in rounds for table in each for pair in combinations(names_in([table]), 2)
    ]
    return len(pairs) - len(set(pairs))


def standings_from(rounds, *, final_table=False, knockout=False):
    """By name. There is no bye, bot or absence to allow for."""
    points, scores, met = defaultdict(Fraction), defaultdict(int), defaultdict(list)
    for tables in rounds[:-1] if final_table else rounds:
        for table in tables:
            for finish in table:
                points[finish.name] += finish.points
                scores[finish.name] += finish.score
                met[finish.name].append([other.name for other in table if other != finish])
    reached = {name: n * knockout for n, tables in enumerate(rounds) for name in names_in(tables)}
    final = {f.name: f.points for f in rounds[-1][0]} if final_table or knockout else {}
    figures = {
        name: (
            points[name],
            mean(mean(points[o] for o in each) for each in met[name]),
            scores[name],
        )
        for name in met
    }
    merits = {name: (reached[name], final.get(name, -1), *figures[name]) for name in met}
    return {
        name: Line(1 + sum(other > merit for other in merits.values()), *figures[name])
        for name, merit in merits.items()
    }


def winners_in(standings):
    return sorted(name for name, line in standings.items() if line.place <= 3)


def check_the_books(crowd, rounds):
    """Each round was paired once, each table opened and counted once, and no move was lost."""
    sql, tables = crowd.site.sql, [table for each in rounds for table in each]
    numbers = sql("SELECT number FROM tournaments_round WHERE tournament_id = ?", crowd.id)
    assert sorted(numbers) == [(number + 1,) for number in range(len(rounds))]
    assert sql("SELECT count(*) FROM tables_table WHERE return_url = ?", crowd.url) == [
        (len(tables),)
    ]
    counted = sql(
        """SELECT u.display_name, p.place, p.score, p.absent, m.done FROM tournaments_placing p
        JOIN tournaments_round r ON r.id = p.round_id
        LEFT JOIN tournaments_meeting m ON m.id = p.meeting_id
        LEFT JOIN tournaments_player e ON e.entry_id = p.entry_id
        LEFT JOIN accounts_user u ON u.id = e.person_id
        WHERE r.tournament_id = ? ORDER BY r.number, m.number, p.seat""",
        crowd.id,
    )
    assert counted == [(f.name, f.place, f.score, False, True) for table in tables for f in table]

    rows = sql(
        """SELECT t.id, m.number, m.entry, m.chosen_by FROM tables_move m
        JOIN tables_table t ON t.id = m.table_id
        WHERE t.return_url = ? AND m.chosen_by != 'chance'""",
        crowd.url,
    )
    assert {chooser for *_, chooser in rows} == {"person"}
    logged = {(table, number): json.loads(entry) for table, number, entry, _ in rows}
    for move in crowd.acknowledged:
        assert logged[move.table, move.version] == move.json | {"seat": move.seat}


def check_the_pages(crowd, viewer, standings):
    page = viewer.http.get(f"{crowd.url}screen/").text
    assert sorted(_names(_section(page, "podium"))) == winners_in(standings)
    shown = []
    for row in re.findall(r"<li\b.*?</li>", _section(page, "standings"), re.DOTALL):
        place, *_, total = re.sub(r"<.*?>", " ", row).split()
        shown.append((int(place), *_names(row), Fraction(total)))
    assert sorted(shown) == sorted((s.place, name, s.points) for name, s in standings.items())
    assert shown == sorted(shown, key=lambda row: row[0])
    check_the_spreadsheet(viewer.http.get(f"{crowd.url}results.xlsx").content, standings)


def check_the_spreadsheet(content, standings):
    book = load_workbook(io.BytesIO(content))
    rows = list(book["Standings"].iter_rows(min_row=2, values_only=True))
    assert sorted(row[0] for row in rows) == sorted(standings)
    for name, *figures in rows:
        assert figures[:4] == pytest.approx(list(map(float, standings[name])), abs=0.006)
    above_the_mean = defaultdict(float)
    for _, number, table, _, points, *_ in book["Rounds"].iter_rows(min_row=2, values_only=True):
        above_the_mean[number, table] += points - 3
    assert set(above_the_mean.values()) == {0}


def _section(page, part):
    return re.search(rf'<section[^>]* id="{part}".*?</section>', page, re.DOTALL)[0]


def _names(markup):
    return [html.unescape(name) for name in re.findall(r"<bdi[^>]*>(.*?)</bdi>", markup)]
