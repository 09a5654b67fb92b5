web: gunicorn app:server --bind ${ENSEMBLE_LAB_HOST:-0.0.0.0}:$PORT --workers ${WEB_CONCURRENCY:-2} --threads 12 --keep-alive 75 --worker-connections 2000 --limit-request-line 8190
