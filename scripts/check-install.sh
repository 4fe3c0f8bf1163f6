#!/usr/bin/env bash
# Installs Daybook outside the checkout, from its tarball and from its git URL (the last commit), and uses each install.
# Run it directly rather than through npm, so that it uses the Node on your PATH, as a user would.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export npm_config_audit=false npm_config_fund=false npm_config_loglevel=error

install_and_use() {
  echo "Installing $2 on Node $(node --version)"
  mkdir "$scratch/$1" && cd "$scratch/$1"
  echo '{ "private": true, "type": "module" }' > package.json
  npm install "$2"
  cp "$checkout"/scripts/installed/*.js .
  node run-study.js
}

cd "$checkout"
npm pack --pack-destination "$scratch" > /dev/null
install_and_use tarball "$scratch"/daybook-*.tgz
npm install aws-cdk-lib constructs
node use-construct.js

install_and_use git "git+file://$checkout"
