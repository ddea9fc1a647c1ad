# Publishes the live course. docs/publishing.md says how to set it up.
name: pages

on:
  workflow_dispatch:
    inputs:
      lessons:
        description: Every lesson so far, such as 01 02 03. Blank for all.
      runtime:
        description: small, or the address of your own Pyodide. Blank for the full one.

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: requirements*.txt
      - name: Build the site
        env:
          LESSONS: ${{ inputs.lessons }}
          RUNTIME: ${{ inputs.runtime }}
          SEED: ${{ secrets.COURSE_SEED }}
          SOLUTIONS: ${{ vars.COURSE_SOLUTIONS }}
        run: >-
          python start.py site site --live
          ${LESSONS:+"--lessons=${LESSONS// /,}"}
          ${RUNTIME:+"--runtime=$RUNTIME"}
          ${SEED:+"--seed=$SEED"}
          ${SOLUTIONS:+"--solutions=$SOLUTIONS"}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
