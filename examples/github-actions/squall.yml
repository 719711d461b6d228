# For a provider's repository: every scenario below scenarios/ must be `fixed` on this branch.
# Copy it to .github/workflows/, and set the repository variables SQUALL_GIT_URL and SQUALL_COMMIT.
name: squall

on:
  pull_request:

permissions:
  contents: read

jobs:
  scenarios:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_wrapper: false

      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/squall
          key: squall-${{ runner.arch }}-${{ vars.SQUALL_COMMIT }}
      - name: Install squall
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          SQUALL_GIT_URL: ${{ vars.SQUALL_GIT_URL }}
          SQUALL_COMMIT: ${{ vars.SQUALL_COMMIT }}
        run: |
          git clone --quiet "$SQUALL_GIT_URL" "$RUNNER_TEMP/squall"
          git -C "$RUNNER_TEMP/squall" checkout --quiet "$SQUALL_COMMIT"
          "$RUNNER_TEMP/squall/scripts/install" ~/squall

      - name: Build the provider
        run: go build -o "$RUNNER_TEMP/terraform-provider-aws"

      - name: Run the scenarios
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          ~/squall/bin/squall run scenarios --provider "$RUNNER_TEMP/terraform-provider-aws" \
            --shard "$SHARD" --junit squall.xml --html squall.html

      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: squall-${{ matrix.shard }}
          path: |
            squall.xml
            squall.html
