name: xspaced
description: Check CUDA and HIP code for faults between host and device, with no GPU.

inputs:
  archive:
    description: The path of an xspaced-VERSION-linux-ARCH.tar.xz to run.
  release:
    description: >-
      Or the tag of a release of this action's repository to take that archive from. With neither, an xspaced on PATH
      is used, or else the release of this action's own version. Only if there is none is xspaced built from source.
  token:
    description: The token that downloads the release, if its repository is private.
    default: ${{ github.token }}
  database:
    description: A compile_commands.json or its folder, or several, one a line. By default it is searched for.
  baseline:
    description: A baseline, so that only new findings are shown. By default it is that of the settings.
  fail-on:
    description: The least severity that fails the step, warning or error.
  shard:
    description: Check only share I of N, written I/N.
  save-summaries:
    description: For a shard, a folder to save its files' summaries in. A last job links them.
  link-summaries:
    description: For that last job, the folder with the summaries of all the shards.
  arguments:
    description: Further arguments of `xspaced check`, such as files and folders, one a line.
  sarif-file:
    description: Also write the results to this file as SARIF.
  working-directory:
    description: The folder to run in, where the paths of the other inputs start.
    default: .
  cache-key:
    description: Tells the caches of a matrix's jobs apart. The job's name and the shard are in the key already.
    default: default

runs:
  using: composite
  steps:
    - id: install
      name: Install xspaced
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: '"$GITHUB_ACTION_PATH/packaging/action/install"'
      env:
        INPUT_ARCHIVE: ${{ inputs.archive }}
        INPUT_RELEASE: ${{ inputs.release }}
        INPUT_TOKEN: ${{ inputs.token }}
        ACTION_REPOSITORY: ${{ github.action_repository }}

    # A saved cache never changes, so each run saves under a new key and restores the latest.
    - id: restore
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/xspaced-cache
        key: xspaced-${{ runner.arch }}-${{ github.job }}-${{ inputs.cache-key }}-${{ inputs.shard }}-run-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: xspaced-${{ runner.arch }}-${{ github.job }}-${{ inputs.cache-key }}-${{ inputs.shard }}-run-

    - name: Run xspaced check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: '"$GITHUB_ACTION_PATH/packaging/action/check"'
      env:
        XSPACED: ${{ steps.install.outputs.program }}
        XDG_CACHE_HOME: ${{ runner.temp }}/xspaced-cache
        INPUT_DATABASE: ${{ inputs.database }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_SAVE_SUMMARIES: ${{ inputs.save-summaries }}
        INPUT_LINK_SUMMARIES: ${{ inputs.link-summaries }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}

    # Also after findings, when the next run is soonest.
    - if: ${{ !cancelled() && steps.restore.outcome == 'success' }}
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/xspaced-cache
        key: ${{ steps.restore.outputs.cache-primary-key }}
