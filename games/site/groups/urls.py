from django.urls import include, path

from games.site.groups import belonging, joining, leading, members, my_pupils, records

in_group = [
    path("", belonging.group, name="group"),
    path("waiting/", joining.waiting, name="group_waiting"),
    path("requests/", joining.answer, name="answer_requests"),
    path("leave/", belonging.leave_group, name="leave_group"),
    path("settings/", leading.settings, name="group_settings"),
    path("code/", leading.code, name="group_code"),
    path("devices/", leading.shared_devices, name="group_devices"),
    path("delete/", leading.delete, name="delete_group"),
    path("pupils/", members.add_pupils, name="add_pupils"),
    path("cards/", members.cards, name="group_cards"),
    path("members/<slug:handle>/", members.member, name="group_member"),
    path("games/", records.games, name="group_games"),
    path("stats.xlsx", records.spreadsheet, name="group_spreadsheet"),
]

urlpatterns = [
    path("", belonging.groups, name="groups"),
    path("new/", belonging.new_group, name="new_group"),
    path("pupils/", my_pupils.my_pupils, name="my_pupils"),
    path("join/<slug:code>/", joining.join_group, name="join_group"),
    path("<slug:group_id>/", include(in_group)),
]
