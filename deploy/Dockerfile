# Build from the repository's root: docker build --file deploy/Dockerfile .
FROM python:3.11-bookworm AS build
RUN python -m venv /opt/normapp
ENV PATH=/opt/normapp/bin:$PATH PIP_NO_CACHE_DIR=1
WORKDIR /source
COPY requirements.txt .
# PyTorch without CUDA, and KenLM for n-grams up to order 10.
RUN pip install --index-url https://download.pytorch.org/whl/cpu "$(grep '^torch' requirements.txt)"
RUN MAX_ORDER=10 pip install --requirement requirements.txt
COPY . .
RUN pip install --no-deps .

FROM python:3.11-slim-bookworm
RUN useradd --create-home normapp && install -d -o normapp -m 700 /data
COPY --from=build /opt/normapp /opt/normapp
ENV PATH=/opt/normapp/bin:$PATH NORMAPP_HOME=/data
USER normapp
ENTRYPOINT ["normapp"]
