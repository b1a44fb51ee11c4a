from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("tournaments.api.urls")),
    path("", include("frontend.urls")),
]

handler400 = "frontend.common.errors.bad_request"
handler403 = "frontend.common.errors.forbidden"
handler404 = "frontend.common.errors.not_found"
handler500 = "frontend.common.errors.server_error"
