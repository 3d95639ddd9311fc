name: tflint-py
description: Find what would make a first Terraform or OpenTofu plan fail, without credentials or providers.
branding:
  icon: check-circle
  color: purple

inputs:
  args:
    description: Paths and flags for `tflint-py check`, quoted as in a shell.
    default: ""
  sarif-file:
    description: Write SARIF to this file instead of annotating the run. It is relative to working-directory.
    default: ""
  working-directory:
    description: The folder to run in.
    default: "."
  fetch:
    description: Set to true to download remote modules, and keep them between runs.
    default: "false"
  since:
    description: >-
      The ref that is applied, so that the next plan is judged; or `base` for the pull request's base, which needs
      a checkout with fetch-depth 0.
    default: ""
  packages:
    description: Packages that hold your own rules, as pip takes them, separated by spaces.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.12"
        update-environment: false

    # Inputs pass through the environment, so that none is read as code. PYTHONSAFEPATH keeps the checked
    # repository's own files from being imported.
    - name: Install tflint-py
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PYTHONSAFEPATH: "1"
        PACKAGES: ${{ inputs.packages }}
      run: |
        set -f
        # With update-environment off, nothing else tells this Python where its own library is.
        export LD_LIBRARY_PATH="${PYTHON%/*}/../lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        # shellcheck disable=SC2086
        "$PYTHON" -m pip install --quiet --upgrade --target "$RUNNER_TEMP/tflint-py" "$GITHUB_ACTION_PATH" $PACKAGES

    - if: inputs.fetch == 'true'
      id: modules
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/tflint-py-cache/modules
        key: tflint-py-modules-${{ hashFiles('**/*.tf', '**/*.tofu', '**/*.hcl') }}
        restore-keys: tflint-py-modules-

    - name: Run tflint-py
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PYTHONSAFEPATH: "1"
        ARGS: ${{ inputs.args }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        FETCH: ${{ inputs.fetch }}
        SINCE: ${{ inputs.since }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/*}/../lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        export TFLINT_PY_CACHE_DIR="$RUNNER_TEMP/tflint-py-cache"
        PYTHONPATH="$RUNNER_TEMP/tflint-py" "$PYTHON" -c '
        import os, shlex, sys
        from tflint_py.cli import main
        file = os.environ["SARIF_FILE"]
        report = ["--format=sarif", f"--output={file}"] if file else ["--format=github"]
        fetch = ["--fetch"] if os.environ["FETCH"] == "true" else []
        since = os.environ["SINCE"]
        if since == "base":
            # A new branch has no earlier push, and a scheduled run has no change.
            since = os.environ["BASE"] if os.environ["BASE"].strip("0") else "HEAD"
        applied = [f"--since={since}"] if since else []
        sys.exit(main(["check", *report, *fetch, *applied, *shlex.split(os.environ["ARGS"])]))
        '

    # actions/cache alone would save nothing after a check that has findings.
    - if: ${{ !cancelled() && inputs.fetch == 'true' && steps.modules.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/tflint-py-cache/modules
        key: ${{ steps.modules.outputs.cache-primary-key }}
