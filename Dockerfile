# The image has no Node, so the build hook fetches one to bundle the browser client. It stays in this stage.
FROM python:3.13-slim AS build
RUN python -m venv /opt/counterturn
WORKDIR /source
COPY . .
RUN /opt/counterturn/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home counterturn \
    && install --directory --owner counterturn --mode 700 /data
COPY --from=build /opt/counterturn /opt/counterturn
ENV PATH="/opt/counterturn/bin:$PATH" PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=15s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
ENTRYPOINT ["counterturn"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000", "--no-browser", "--data", "/data"]
