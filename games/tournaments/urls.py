from django.urls import include, path

from games.tournaments.views import creating, dates, listing, organising, playing, results

in_tournament = [
    path("", playing.tournament, name="tournament"),
    path("screen/", playing.screen, name="tournament_screen"),
    path("wide/", playing.tournament, {"wide": True}, name="wide_tournament"),
    path("wide/screen/", playing.screen, {"wide": True}, name="wide_tournament_screen"),
    path("stay-in/", playing.stay_in, name="stay_in_tournament"),
    path("withdraw/", playing.withdraw, name="leave_tournament"),
    path("standings/", results.standings, name="tournament_standings"),
    path("rounds/<int:round>/", results.one_round, name="tournament_round"),
    path("log/", results.log, name="tournament_log"),
    path("diplomas/", results.diplomas, name="diplomas"),
    path("results.xlsx", results.spreadsheet, name="tournament_spreadsheet"),
    path("terms/", creating.change, name="change_tournament"),
    path("terms/dates/", dates.in_words, name="series_in_words"),
    path("date/", dates.move, name="tournament_date"),
    path("skip/", dates.skip, name="skip_date"),
    path("desk/", organising.desk, name="tournament_desk"),
    path("rounds/<int:round>/<int:table>/", organising.correct, name="correct_result"),
    path("start/", organising.start, name="start_round"),
    path("pause/", organising.pause, name="pause_tournament"),
    path("resume/", organising.resume, name="resume_tournament"),
    path("stop/", organising.stop, name="stop_round"),
    path("settle/", organising.settle, name="settle_table"),
    path("add/", organising.add, name="add_entrant"),
    path("admit/", organising.admit, name="admit_entrant"),
    path("remove/", organising.remove, name="remove_entrant"),
    path("disqualify/", organising.disqualify, name="disqualify_entrant"),
    path("end/", organising.end, name="end_tournament"),
    path("cancel/", organising.cancel, name="cancel_tournament"),
]

urlpatterns = [
    path("", listing.tournaments, name="tournaments"),
    path("new/<slug:game>/", creating.new_tournament, name="new_tournament"),
    path("new/<slug:game>/proposals/", creating.propose, name="propose_rounds"),
    path("dates/", dates.in_words, name="series_in_words"),
    path("call/", playing.call, name="tournament_call"),
    path("join/<slug:code>/", playing.join, name="join_tournament"),
    path("<slug:tournament_id>/", include(in_tournament)),
]
