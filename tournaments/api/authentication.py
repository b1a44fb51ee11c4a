from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from tournaments.accounts.tokens import token_user
from tournaments.models import User


class HashedTokenAuthentication(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := token_user(key):
            return user, None
        raise AuthenticationFailed(_("This token is wrong, or has been revoked."))
