description: SHRDLURN's world, a row of stacks of coloured blocks.

types:
  stacks: objects
  color:
    blue: [cyan, light blue]
    brown: []
    red: []
    orange: []

synonyms:
  block: [stack, column, cube, box, square, tile, brick, piece, tower]
  leftmost: [left, first, far left, left most]
  rightmost: [right, last, far right, right most]

actions:
  Remove:
    - remove [the top block of] {stacks}
  Add:
    - (add|put|stack) [a] {color} [block] (to|on|on top of|above|over) {stacks}

utilities:
  Everything:
    returns: stacks
    seeds: [block, all, everything]
  WithTop:
    returns: stacks
    seeds: ["{color} [block]"]
  Others:
    returns: stacks
    seeds: ["(all|everything|block) except {stacks}", "(non|not) {stacks}"]
  Leftmost:
    returns: stacks
    seeds: ["leftmost {stacks}", "{stacks} (on|from) the leftmost"]
  Rightmost:
    returns: stacks
    seeds: ["rightmost {stacks}", "{stacks} (on|from) the rightmost"]
