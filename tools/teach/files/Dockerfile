# For Gradescope's "Manual Docker Configuration". Build it in the unpacked zip.
# Gradescope has no image newer than Ubuntu 22.04, so the workbook's packages come from 24.04.
# Python stays as it is, since Gradescope's own programs in the image use it.
FROM gradescope/autograder-base:ubuntu-22.04

ENV DEBIAN_FRONTEND=noninteractive
RUN apt-mark hold python3 python3-minimal && \
    sed 's/jammy/noble/g' /etc/apt/sources.list >/etc/apt/sources.list.d/noble.list && \
    apt-get update && \
    apt-get install -y --no-install-recommends cmake g++

COPY . /autograder/source
RUN bash /autograder/source/setup.sh && \
    install -m 755 /autograder/source/run_autograder /autograder && \
    rm -rf /var/lib/apt/lists/* /tmp/*
