#!/bin/sh
# Draws the chart of docs/pacing.md. Needs jq.
# Usage: directorctl --json simulate --baselines | docs/pacing-chart.sh > docs/pacing.svg
set -eu
jq -r '
  def x: 110 + . * 480;
  ["#c6dbef", "#6baed6", "#08519c"] as $shades
  | ([{name: "this director", results}] + .baselines) as $directors
  | (.results | length) as $parties
  | ($parties * 15 + 14) as $pitch
  | (($directors | length) * $pitch + 34) as $bottom
  | "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"700\" height=\"\($bottom + 24)\" font-family=\"sans-serif\" font-size=\"12\">",
    "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>",
    "<text x=\"110\" y=\"18\" font-weight=\"bold\">Share of well-paced windows, with simulated players</text>",
    (0, 0.25, 0.5, 0.75, 1
      | "<line x1=\"\(x)\" x2=\"\(x)\" y1=\"28\" y2=\"\($bottom)\" stroke=\"#ddd\"/>",
        "<text x=\"\(x)\" y=\"\($bottom + 15)\" text-anchor=\"middle\" fill=\"#555\">\(.)</text>"),
    ($directors | to_entries[] | (34 + .key * $pitch) as $top | .value
      | "<text x=\"102\" y=\"\($top + $parties * 7.5 + 4)\" text-anchor=\"end\">\(.name | @html)</text>",
        (.results | to_entries[] | ($top + .key * 15) as $y
          | "<rect x=\"110\" y=\"\($y)\" width=\"\(.value.score * 480 | round)\" height=\"13\" fill=\"\($shades[.key % 3])\"/>",
            "<text x=\"\((.value.score | x | round) + 5)\" y=\"\($y + 11)\">\(.value.party | @html) \((.value.score * 1000 | round) / 1000)</text>")),
    "</svg>"
'
