# Once, in the repository's settings: under Pages, choose "GitHub Actions" as the source.
name: Publish

on:
  push:
    branches: [main]

concurrency: publish

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  publish:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: book
          path: html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: html
      - id: deploy
        uses: actions/deploy-pages@v5
      - name: Replace the branch that Binder and Colab open
        working-directory: html/notebooks
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git init --initial-branch notebooks
          git add .
          git -c user.name="$GITHUB_ACTOR" -c user.email="$GITHUB_ACTOR@users.noreply.github.com" \
            commit --message "Publish the notebooks of $GITHUB_SHA"
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" notebooks
