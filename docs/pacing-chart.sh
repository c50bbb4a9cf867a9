#!/bin/sh
# Draws the picture of docs/pacing.md: the wanted curve and the real peak of every fight, for each
# party, beside the baseline whose worst fidelity is highest. Needs jq.
# Usage: directorctl --json simulate CONFIG --fights --baselines --aim fidelity |
#            docs/pacing-chart.sh > docs/pacing.svg
set -eu
jq -r '
  if .wanted and .story_baselines then . else error("give simulate --fights and --baselines") end
  | {left: 56, top: 84, width: 420, height: 150, across: 446, down: 186} as $panel
  | {on_target: "#1b6ca8", over: "#d9822b", under: "#d9822b", fatal: "#b3001b"} as $colours
  | (.minutes * 60) as $length_s
  | .wanted as $wanted
  | (.story_baselines | max_by(.worst_fidelity)) as $rival
  | ($panel.top + (.results | length) * $panel.down + 16) as $bottom

  | def tenths: (. * 10 | round) / 10;
    def x: . / $length_s * $panel.width | tenths;
    def y: (1 - ([([., 0] | max), 1] | min)) * $panel.height | tenths;
    def two_places: (. * 100 | round) as $all
      | "\($all / 100 | floor).\($all % 100 / 10 | floor)\($all % 10)";
    def curve($offset): map("\(.[0] | x),\(.[1] + $offset | y)") | join(" ");
    def text($x; $y; $style): "<text x=\"\($x)\" y=\"\($y)\" \($style)>\(tostring | @html)</text>";

    # Takes points "x y". A dot is a line of no length with round ends, which keeps the file small.
    def marks($outcome):
      (if $outcome == "fatal" then ["m-3-3l6 6m0-6l-6 6", 1.4] else ["h0", 4] end) as [$shape, $width]
      | "<path d=\"\(map("M\(.)\($shape)") | join(""))\" stroke=\"\($colours[$outcome])\" stroke-width=\"\($width)\" stroke-linecap=\"round\" opacity=\"0.8\"/>";

    def axes($first_column; $last_row):
      (0, 0.25, 0.5, 0.75, 1
        | "<path d=\"M0 \(y)h\($panel.width)\" stroke=\"#e2e2e2\"/>",
          (select($first_column) | text(-6; y + 4; "text-anchor=\"end\" fill=\"#555\""))),
      (select($last_row) | range(7) | . * $length_s / 6 | x as $x | . / 60 | tenths
        | text($x; $panel.height + 16; "text-anchor=\"middle\" fill=\"#555\""));

    def story:
      "<polygon points=\"\($wanted | curve(0.1)) \($wanted | reverse | curve(-0.1))\" fill=\"#000\" opacity=\"0.08\"/>",
      "<polyline points=\"\($wanted | curve(0))\" fill=\"none\" stroke=\"#222\" stroke-width=\"1.3\"/>";

    def column($place; $title):
      ($panel.left + $place * $panel.across) as $left
      | length as $rows
      | ($title | text($left; 54; "font-size=\"14\" font-weight=\"bold\"")),
        ("minute at which the fight began"
          | text($left + $panel.width / 2; $bottom - 18; "text-anchor=\"middle\" fill=\"#555\"")),
        (to_entries[] | .key as $row | .value
          | "<g transform=\"translate(\($left) \($panel.top + $row * $panel.down))\">",
            ("\(.party): fidelity \(.fidelity | two_places), \(.fight_count) fights, \(.fatal) fatal"
              | text(0; -9; "")),
            axes($place == 0; $row == $rows - 1),
            (.fights | group_by(.outcome)[] | .[0].outcome as $outcome
              | map("\(.begin_s | x) \(.peak | y)") | marks($outcome)),
            story,
            "</g>");

    def legend:
      "<path d=\"M56 20h26\" stroke=\"#ebebeb\" stroke-width=\"14\"/>",
      "<path d=\"M56 20h26\" stroke=\"#222\" stroke-width=\"1.3\"/>",
      ("the wanted peak, and 0.1 on either side" | text(90; 24; "")),
      (["370 20"] | marks("on_target")), ("a fight on target" | text(380; 24; "")),
      (["510 20"] | marks("over")), ("over or under" | text(520; 24; "")),
      (["636 20"] | marks("fatal")), ("fatal" | text(646; 24; "")),
      ("\(.seeds) simulated games in each panel" | text(922; 24; "text-anchor=\"end\" fill=\"#555\""));

    "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"940\" height=\"\($bottom)\" font-family=\"sans-serif\" font-size=\"12\">",
    "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>",
    legend,
    ("peak intensity"
      | text(-$bottom / 2; 16; "transform=\"rotate(-90)\" text-anchor=\"middle\" fill=\"#555\"")),
    (.results | column(0; "This director")),
    ($rival.results | column(1; "The best baseline given the same curve: \($rival.name)")),
    "</svg>"
'
