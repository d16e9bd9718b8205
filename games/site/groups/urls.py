from django.urls import include, path

from games.site.groups import belonging, leading, members, records

in_group = [
    path("", belonging.group, name="group"),
    path("leave/", belonging.leave_group, name="leave_group"),
    path("settings/", leading.settings, name="group_settings"),
    path("code/", leading.code, name="group_code"),
    path("devices/", leading.shared_devices, name="group_devices"),
    path("delete/", leading.delete, name="delete_group"),
    path("pupils/", members.add_pupils, name="add_pupils"),
    path("former/", members.former, name="former_pupils"),
    path("cards/", members.cards, name="group_cards"),
    path("members/<slug:handle>/", members.member, name="group_member"),
    path("games/", records.games, name="group_games"),
    path("stats.xlsx", records.spreadsheet, name="group_spreadsheet"),
]

urlpatterns = [
    path("", belonging.groups, name="groups"),
    path("new/", belonging.new_group, name="new_group"),
    path("join/<slug:code>/", belonging.join_group, name="join_group"),
    path("<slug:group_id>/", include(in_group)),
]
