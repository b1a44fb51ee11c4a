FROM python:3.11-slim AS build
RUN python -m venv /opt/roundhouse
ENV PATH=/opt/roundhouse/bin:$PATH
WORKDIR /source
# Apart from the source, so that a new version of that alone installs no dependency again.
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 1000 roundhouse && install -d -o roundhouse -m 700 /data
COPY --from=build /opt/roundhouse /opt/roundhouse
ENV PATH=/opt/roundhouse/bin:$PATH ROUNDHOUSE_DATA=/data PYTHONUNBUFFERED=1
USER roundhouse
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["roundhouse"]
CMD ["serve", "--host", "0.0.0.0"]
