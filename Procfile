release: python -m dashboard release
web: gunicorn dashboard.wsgi:server --bind 0.0.0.0:${PORT:-8050} --threads 8 --timeout 600
worker: python -m dashboard worker
