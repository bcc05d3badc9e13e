"""The web application. It never imports torch: the workers host the engine."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "normapp.settings")
application = get_wsgi_application()
