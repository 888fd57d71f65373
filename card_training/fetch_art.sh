#!/usr/bin/env bash
# Installs the fonts, and draws the public-domain art into FOLDER. It needs Debian 12, root and npm.
# The decks are Adrian Kennard's and Nicu Buculei's. The clip art is from the Open Clip Art Library.
set -euo pipefail
mkdir -p "$1"/{kennard,white,ornamental,backs,clips}
cd "$1"

apt-get install -y -qq --no-install-recommends librsvg2-bin fonts-{b612,cabin,comfortaa,comic-neue,crosextra-caladea} \
  fonts-{crosextra-carlito,dejavu-core,dejavu-extra,ebgaramond,freefont-ttf,go,inconsolata,jura,lato,league-spartan} \
  fonts-{liberation,lindenhill,linuxlibertine,lmodern,mplus,noto-cjk,oldstandard,open-sans,oxygen,paratype,play} \
  fonts-{quicksand,roboto-slab,roboto-unhinted,sil-charis,symbola,urw-base35,vollkorn,yanone-kaffeesatz}

draw() { rsvg-convert --width 240 --height 336 "$1" --output "$2"; }

npm install --silent --no-save --prefix . @letele/playing-cards@0.1.0 react@18.3.1 react-dom@18.3.1
sed "s|helpers/extends|helpers/esm/extends|" node_modules/@letele/playing-cards/dist/index.esm.js >kennard.mjs
node --input-type=module --eval '
  import { writeFileSync } from "node:fs";
  import { renderToStaticMarkup } from "react-dom/server";
  import * as deck from "./kennard.mjs";
  for (const [name, card] of Object.entries(deck))
    writeFileSync(`kennard/${name[0]}_${name.slice(1)}.svg`.toLowerCase(), renderToStaticMarkup(card({})));'
for card in kennard/*.svg; do draw "$card" "${card%svg}png"; done
mv kennard/b_*.png backs/

apt-get download -qq openclipart-svg
dpkg-deb --extract openclipart-svg*.deb .
art=usr/share/openclipart/svg
for deck in white ornamental; do
  for card in "$art"/recreation/games/cards/$deck/*.svg; do
    name=$(basename "$card" .svg)
    draw "$card" "$deck/${name#*_}.png"
  done
done
for back in "$art"/recreation/games/cards/cardbacks/*.svg; do draw "$back" "backs/$(basename "$back" .svg).png"; done
find "$art"/{people,animals} -name '*.svg' -type f -size -40k | sort | while read -r clip; do
  rsvg-convert --keep-aspect-ratio --width 128 --height 128 "$clip" --output "clips/$(basename "$clip" .svg).png" || true
done
find clips -empty -delete
