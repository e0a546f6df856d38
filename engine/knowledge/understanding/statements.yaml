# The shapes of a plain statement, in the matcher's pattern language, and the relation that each one names.
# head and tail take a name; noun, verb and state take words of that kind.

- relation: "{noun} of"
  patterns:
    - "[the] {head} (is|are|was|were) [also] (the|a|an|one of the|) {noun} of [the] {tail}"
    - "[the] {head} (is|are|was|were) [the] {tail}'s {noun}"
- relation: "{noun}"
  patterns:
    - "[the] {noun} of [the] {head} (is|are|was|were|include|includes) [the|a|an] {tail}"
    - "[the] {head}'s {noun} (is|are|was|were|include|includes) [the|a|an] {tail}"
    - "[the] {head} (has|have) (the|a|an) {noun} [of] {tail}"
    - "{head}的{noun}(是|为|有|叫|在|包括){tail}"
    - "{tail}是{head}的{noun}"
- relation: "{state}"
  patterns:
    - "[the|a|an] {head} (is|are|was|were) [also] [a|an] {state} [the|a|an] {tail}"
- relation: "{verb}"
  patterns:
    - "[the|a|an] {head} [also|can|is used to|are used to] {verb} [the|a|an] {tail}"
    - "{head}[能|可以|可]{verb}[了|过]{tail}"
    - "{tail}[是](由|被){head}{verb}[的]"
    - "{tail}是{head}{verb}的"
- relation: located in
  patterns:
    - "[the] {head} (is|are|lies|sits) in [the] {tail}"
    - "[the] {head} is (a|an) {noun} in [the] {tail}"
- relation: ""  # only one that the graph has
  patterns:
    - "[the] {head} (is|are) {tail}"
    - "[the] {head} (is|are|has|have) [a|an] {tail} {noun}"
- relation: 位于
  patterns:
    - "{head}在{tail}"
- relation: is a
  patterns:
    - "[the|a|an] {head} (is|was) (a|an) [(kind|type) of] {tail}"
- relation: 是
  patterns:
    - "{head}是(一个|一种|一部|一位|一名|一家|一座|一本|一款|个){tail}"
