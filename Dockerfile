FROM python:3.13-slim

COPY pyproject.toml requirements.txt README.md /src/
COPY bot /src/bot
COPY cogs /src/cogs
RUN pip install --no-cache-dir --constraint /src/requirements.txt /src \
    && rm -r /src \
    && useradd --system --uid 10021 blackjack \
    && install -d -o blackjack -m 700 /data

USER 10021
WORKDIR /data
VOLUME /data
ENV DATABASE_PATH=/data/blackjack.db PYTHONUNBUFFERED=1

ENTRYPOINT ["blackjack-bot"]
# With --hold, a bad token leaves the container waiting, so no restart policy can loop on it.
CMD ["run", "--hold"]
