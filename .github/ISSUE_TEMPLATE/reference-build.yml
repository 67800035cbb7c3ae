name: A claim does not hold in build 25588841
description: ftprove asked you to send a report
title: "Build 25588841: "
body:
  - type: markdown
    attributes:
      value: |
        The claims describe Steam build 25588841, and we have never seen its files. If one fails there without mods, we
        have probably misread the notes, and your report shows where.

        **Do not attach game files.** The report has names, sizes, digests, figures and the values in findings. It has no
        other content of the files, and not the place of your install.
  - type: textarea
    id: report
    attributes:
      label: The report
      description: Run `ftprove check --json report-25588841.json`, and drag that file here.
    validations:
      required: true
  - type: dropdown
    id: mods
    attributes:
      label: Has this install had mods?
      options:
        - Never
        - It had, and Steam has since verified its files
        - It has, or I am not sure
    validations:
      required: true
  - type: input
    id: version
    attributes:
      label: What `ftprove --version` prints, and your system
    validations:
      required: true
