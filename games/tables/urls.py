from django.urls import include, path

from games.tables.views import creating, joining, replays, table

at_table = [
    path("", table.table, name="table"),
    path("screen/", table.screen, name="table_screen"),
    path("words/hand/", table.words, {"about": "hand"}, name="hand_in_words"),
    path("words/table/", table.words, {"about": "table"}, name="table_in_words"),
    path("wide/", table.table, {"wide": True}, name="wide_table"),
    path("wide/screen/", table.screen, {"wide": True}, name="wide_table_screen"),
    path("replay/", replays.replay, name="replay"),
    path("replay/<int:step>/", replays.replay, name="replay"),
    path("record/", replays.record, name="record"),
    path("options/", creating.change_table, name="change_table"),
    path("move/", table.move, name="move"),
    path("ready/", table.ready, name="ready"),
    path("seat-bot/", table.seat_bot, name="seat_bot"),
    path("free-seat/", table.free_seat, name="free_seat"),
    path("leave/", table.leave, name="leave"),
    path("take-back/", table.take_seat_back, name="take_seat_back"),
    path("hand-to-bot/", table.hand_to_bot, name="hand_to_bot"),
    path("pause/", table.pause, name="pause"),
    path("go-on/", table.go_on, name="go_on"),
    path("catch-up/", table.catch_up, name="catch_up"),
    path("rematch/", table.play_again, name="play_again"),
    path("aids/", table.give_aid, name="give_aid"),
    path("react/", table.react, name="react"),
    path("cover/", table.cover, name="cover"),
    path("uncover/", table.uncover, name="uncover"),
    path("share/", joining.share_device, name="share_device"),
    path("invite/", joining.invite_outsider, name="invite_outsider"),
    path("invite/<slug:invitation_id>/", joining.show_invitation, name="show_invitation"),
]

urlpatterns = [
    path("play/<slug:game>/", creating.quick_game, name="quick_game"),
    path("new/<slug:game>/", creating.new_table, name="new_table"),
    path("join/<slug:code>/", joining.join, name="join"),
    path("invitation/<slug:invitation_id>/", joining.accept_invitation, name="invitation"),
    path("tables/<slug:table_id>/", include(at_table)),
]
