web: gunicorn dashboard.wsgi:server --bind 127.0.0.1:${PORT:-8050} --threads 8 --timeout 600
