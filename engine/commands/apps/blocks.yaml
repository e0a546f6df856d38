description: Coloured blocks on a 10 × 10 grid, with (0, 0) at the bottom left and one block to a cell.

types:
  blocks: objects
  location: coordinates
  name: letter
  units: number
  color:
    red: [红色, 红]
    green: [绿色, 绿]
    blue: [蓝色, 蓝]
    yellow: [黄色, 黄]
    orange: [橙色, 橙, 橘色, 橘黄色]
    purple: [violet, 紫色, 紫]
  shape:
    cube: [cubic, cubical, 立方体, 正方体]
    square: [正方形, 方形]
    circle: [circular, round, 圆形, 圆, 圆圈]
    triangle: [triangular, 三角形, 三角]
  edge:
    leftmost: [left most, far left, farthest left, furthest left, 最左, 最左边, 最左侧]
    rightmost: [right most, far right, farthest right, furthest right, 最右, 最右边, 最右侧]
    top: [topmost, top most, uppermost, highest, 最上, 最上面, 最高]
    bottom: [bottommost, bottom most, lowest, 最下, 最下面, 最低]
  direction:
    left: [leftward, leftwards, west, westward, left hand, 左, 左边, 左侧, 左面, 左方]
    right: [rightward, rightwards, east, eastward, right hand, 右, 右边, 右侧, 右面, 右方]
    up: [upward, upwards, north, northward, higher, raise, lift, 上, 上边, 上面, 上方]
    down: [downward, downwards, south, southward, lower, 下, 下边, 下面, 下方]

synonyms:
  block: [piece, object, thing, item, tile, brick, 方块, 积木, 块, 物体]
  unit: [cell, step, space, spot, place, 格数, 格, 格子, 步, 单位]
  location: [cell, position, space, spot, coordinate, place, slot, 位置]
  color: [颜色]
  shape: [形状]
  direction: [方向]
  name: [名字]
  grid: [board, world, 棋盘, 网格]

actions:
  AddBlock:
    seeds:
      - add a [{color}] ({shape}|block) at {location}
      - (add|insert|put|make) a [new] [block] (at|on|in|to|down at) [cell] {location}
      - add a {color} {shape} [block] (named|with the name) {name} at {location} [on the grid]
      - add a block (in|with color) {color} with shape {shape} at {location}
      - (I want|there should be) a [block] at {location}
      - new block at {location}
      - 在{location}[位置](添加|放)一个[{color}][{shape}][方块]
      - 添加一个名叫{name}的方块到{location}
  Remove:
    seeds:
      - remove {blocks}
      - remove {blocks} from the grid
      - take {blocks} (away|off|out) [the grid]
      - make {blocks} disappear
      - (删除|拿走){blocks}
  Move:
    seeds:
      - (move|shift|put|set) {blocks} (to|at|on|in) {location}
      - move {blocks} [up|down|back] to [cell] {location}
      - (change|set) the position of {blocks} to {location}
      - "{blocks} (to|should go to|should be at) {location}"
      - 把{blocks}(移动到|放到|放在){location}
      - 把{blocks}移动到{location}位置
  MoveByUnits:
    seeds:
      - move {blocks} {direction} by {units}
      - (move|shift) {blocks} [to the|along] {direction} by {units} [cells|squares|blocks]
      - "{direction} {blocks} by {units}"
      - move {blocks} {units} (rows|columns) [in the] {direction} [direction]
      - "{blocks} [should go] {direction} [by] {units}"
      - 把{blocks}向{direction}移动{units}[格]
  UpdateColor:
    seeds:
      - (change|set) the color of {blocks} to {color}
      - (color|paint) {blocks} [with|in] {color}
      - (make|turn|change) {blocks} [to|into] {color}
      - give {blocks} a {color} color
      - "{blocks} should be {color}"
      - I want {blocks} {color}
      - 把{blocks}[的颜色](改成|涂成){color}
  UpdateShape:
    seeds:
      - (change|set) the shape of {blocks} to {shape}
      - (make|turn|change|reshape) {blocks} [to|into] a {shape}
      - give {blocks} a {shape} shape
      - "{blocks} should be a {shape}"
      - I want {blocks} to be a {shape}
      - 把{blocks}[的形状]改成{shape}
  Rename:
    seeds:
      - rename {blocks} [to|as] {name}
      - (name|call) {blocks} [as] {name}
      - (change|set) the (name|letter) of {blocks} to {name}
      - give {blocks} the name {name}
      - "{blocks} should be named {name}"
      - 把{blocks}(重命名为|改名为|的名字改成){name}

utilities:
  Everything:
    returns: blocks
    seeds: [block, one, everything, all]
  Named:
    returns: blocks
    seeds:
      - "{name}"
      - "{blocks} [named|with the name] {name}"
      - "{name} block"
      - 名叫{name}的{blocks}
  Colored:
    returns: blocks
    seeds:
      - "{color} [colored] {blocks}"
      - "{blocks} (that is|with color|in) {color}"
      - "{color} shape"
      - (everything|anything) {color}
      - "{color}的"
  Shaped:
    returns: blocks
    seeds:
      - "{shape}"
      - "{shape} [shaped] block"
      - "{shape} one"
      - "{blocks} (that is|with shape|shaped like) {shape}"
  At:
    returns: blocks
    seeds:
      - "{blocks} [that is] [sitting|located] [at|on|in|from] [cell] {location}"
      - "[whatever is at] [cell] {location}"
      - "[在|位于]{location}[位置]{blocks}"
  Except:
    returns: blocks
    arguments: {others: blocks}
    seeds:
      - "{blocks} except {others}"
      - 除了{others}[以外|之外][的{blocks}]
  Both:
    returns: blocks
    arguments: {others: blocks}
    seeds:
      - "{blocks} (and|,|和) {others}"
  NotColored:
    returns: blocks
    seeds:
      - "{blocks} [that is] not {color}"
      - non {color} {blocks}
  EitherColor:
    returns: blocks
    arguments: {other: color}
    seeds:
      - "{color} (and|和) {other} {blocks}"
  Outermost:
    returns: blocks
    seeds:
      - "{edge} {blocks}"
      - "{blocks} [at|on] the {edge}"
  Beside:
    returns: location
    seeds:
      - "[cell] [to|on|at] the {direction} [side] (of|from) {blocks}"
      - "[to|on] {blocks}'s {direction}"
      - "{blocks}的{direction}"
      - (到|在){blocks}{direction}
  Above:
    returns: location
    seeds:
      - "[cell] (above|over|atop|on top of) {blocks}"
  Below:
    returns: location
    seeds:
      - "[cell] (below|under) {blocks}"

state:
  - {name: A, color: blue, shape: cube, location: [2, 3]}
  - {name: B, color: red, shape: circle, location: [5, 5]}
  - {name: C, color: green, shape: triangle, location: [7, 2]}
  - {name: D, color: red, shape: square, location: [4, 7]}

examples:
  - move the blue block to the left of the circle
  - add a yellow triangle at (8, 8), then move it down two
  - paint the red block orange
  - make all the red blocks cubes
  - make the triangle crimson
  - yeet the square
  - 把蓝色方块向右移动两格
  - 在(8, 8)添加一个黄色三角形，然后把它向下移动两格
  - 把红色方块涂成橙色
  - 把A放到圆形的左边
  - 干掉正方形
