from django.urls import path, re_path

from games.decks.pictures import FILE_NAME
from games.decks.unnamed import UNNAMED_FILE
from games.decks.views import browsing, copying, pictures, printing

urlpatterns = [
    re_path(rf"^pictures/(?P<name>{FILE_NAME})$", pictures.picture, name="picture"),
    re_path(
        rf"^pictures/unnamed/(?P<name>{UNNAMED_FILE})$", pictures.unnamed, name="unnamed_picture"
    ),
    path("collections/", browsing.collections, name="collections"),
    path("collections/gauge/", browsing.gauge, name="gauge"),
    path("collections/<int:pk>/", browsing.collection, name="collection"),
    path("collections/<int:pk>/copy/", copying.take_copy, name="copy_collection"),
    path("collections/<int:pk>/print/", printing.ask, name="print"),
    path("collections/<int:pk>/print/<slug:job_id>/", printing.wait, name="printout"),
    path("collections/<int:pk>/print/<slug:job_id>.pdf", printing.fetch, name="pdf"),
]
