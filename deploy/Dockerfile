# One image for the replicas and for nginx. Build it from the project's root.
FROM python:3.11-slim-bookworm

# Debian keeps only the latest security release of these, so their versions cannot be pinned.
COPY packages.txt /tmp/
RUN apt-get update \
    && xargs apt-get install -y --no-install-recommends nginx </tmp/packages.txt \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 odds

WORKDIR /app
COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

USER 1000
WORKDIR /home/odds
ENV PORT=8511 PREFIX=odds
EXPOSE 8511
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "from os import environ, path; from urllib.request import urlopen; urlopen('http://127.0.0.1:' + environ['PORT'] + path.join('/', environ['PREFIX'].strip('/'), '_stcore/health'), timeout=4)"]
CMD ["sh", "-c", "exec tabletop-odds serve --no-browser --host 0.0.0.0 --port \"$PORT\" --base-path \"$PREFIX\""]
