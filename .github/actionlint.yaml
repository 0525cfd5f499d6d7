# GitHub's runners that are newer than actionlint's list of them.
self-hosted-runner:
  labels: [ubuntu-26.04]
