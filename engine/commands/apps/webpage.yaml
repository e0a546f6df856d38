description: A web page of titles, paragraphs, buttons and images on a 100 × 100 canvas, with (0, 0) at the top left.

types:
  elements: objects
  location: coordinates
  index: number
  rank: ordinal
  units: number
  size: number
  width: number
  height: number
  text: text
  kind:
    title: [heading, header, headline]
    paragraph: [text box, text block]
    button: []
    image: [picture, photo, pic]
  color: [black, white, gray, red, green, blue, yellow, orange, purple]
  direction:
    left: [leftward, leftwards]
    right: [rightward, rightwards]
    up: [upward, upwards, higher, raise]
    down: [downward, downwards, lower]

synonyms:
  element: [component, item, thing, object, widget]
  unit: [pixel, px, step]
  point: [pt]
  page: [canvas, webpage, web page, site]
  text: [label, caption, wording, content, words]
  position: [location, coordinate, spot]

actions:
  AddElement:
    seeds:
      - add a [{color}] {kind} [saying {text}] at {location}
      - (add|insert|put|make) a [new] [{color}] {kind} at [position] {location} [on the page]
      - add a {kind} (saying|that says|that reads|with the text|labeled|called) {text} at {location}
      - I want a {kind} at {location}
  Remove:
    seeds:
      - remove {elements}
      - remove {elements} from the page
      - take {elements} (away|off|out) [the page]
  Move:
    seeds:
      - (move|put) {elements} (to|at|to position) {location}
      - (change|set) the position of {elements} to {location}
      - "{elements} (to|should go to|should be at) {location}"
  MoveByUnits:
    seeds:
      - move {elements} {direction} by {units}
      - move {elements} [to the] {direction} by {units} [units]
      - "{direction} {elements} by {units}"
      - "{elements} [should go] {direction} [by] {units}"
  SetText:
    seeds:
      - (change|set) the text (of|on|in) {elements} to {text}
      - (write|type|put) {text} (on|in) {elements}
      - (make|have) {elements} (say|read) {text}
      - change {elements} to (say|read) {text}
      - (label|rename) {elements} [as|to] {text}
      - "{elements} should (say|read) {text}"
  SetColor:
    seeds:
      - (change|set) the (color|font color|text color) of {elements} to {color}
      - (color|make|turn|change) {elements} [to|in] {color}
      - give {elements} a {color} color
      - "{elements} should be {color}"
      - I want {elements} {color}
  SetFontSize:
    seeds:
      - (set|change|increase|decrease) the (font size|text size|font|size) of {elements} to {size}
      - make [the font of|the text of] {elements} {size} points
      - (make|give) {elements} [a] font size {size}
      - use font size {size} for {elements}
      - "{elements} should have font size {size}"
  Resize:
    seeds:
      - resize {elements} to {width} by {height}
      - (resize|enlarge|shrink) {elements} to {width} (by|x) {height} [units]
      - (change|set) the (size|dimensions) of {elements} to {width} (by|x) {height}
      - (make|resize) {elements} {width} [units] wide and {height} [units] (high|tall)
      - (set|resize|give) {elements} [to] width {width} and height {height}
      - make {elements} {width} (by|x) {height}

utilities:
  Everything:
    returns: elements
    seeds: [element, one, everything, all]
  OfKind:
    returns: elements
    seeds:
      - "{kind} [element]"
  Numbered:
    returns: elements
    seeds:
      - "{kind} [number] {index}"
  Nth:
    returns: elements
    seeds:
      - "{rank} {kind}"
  Colored:
    returns: elements
    seeds:
      - "{color} {elements}"
      - "{elements} that is {color}"
  At:
    returns: elements
    seeds:
      - "{elements} [that is] [located] (at|from) [position] {location}"
  Saying:
    returns: elements
    seeds:
      - "{elements} (saying|that says|labeled) {text}"
      - "{text} {elements}"
  Both:
    returns: elements
    arguments: {others: elements}
    seeds:
      - "{elements} (and|,) {others}"
  Below:
    returns: location
    seeds:
      - (below|under) {elements}
  Above:
    returns: location
    seeds:
      - (above|over) {elements}
  Beside:
    returns: location
    seeds:
      - "[to|on] the {direction} of {elements}"

state:
  - {name: title 1, kind: title, text: Corner Bakery, color: black, font_size: 28, location: [10, 6], size: [60, 10]}
  - {name: image 1, kind: image, text: "", color: gray, font_size: 14, location: [10, 22], size: [30, 30]}
  - {name: paragraph 1, kind: paragraph, text: Fresh bread every morning., color: black, font_size: 14, location: [46, 22], size: [44, 20]}
  - {name: button 1, kind: button, text: Order, color: blue, font_size: 14, location: [46, 44], size: [20, 8]}

examples:
  - add a green button saying Contact us at (70, 44)
  - change the text of the title to Bread and Butter
  - make all the buttons orange
  - resize the image to 30 by 45
  - move the paragraph down five and make it purple
