# Knowledge distillation patterns: what a remark gives away beyond what it says.
#   patterns  in the matcher's language: {slot} takes a name, (a|b) either, [a] optional, * any words
#   facts     follow surely. One whose head is {me} stays private
#   beliefs   follow probably, so the bot asks. If the sentence leaves the tail's slot out, it asks for the tail

- patterns:
    - "* (i|we) [have|just|once] (stayed|am staying|are staying) (in|at) [the] {hotel} [(at|on) {address}] *"
  facts:
    - ["{hotel}", is-a, hotel]
    - ["{me}", stayed in, "{hotel}"]
  beliefs:
    - ["{hotel}", has-address, "{address}"]
- patterns:
    - "* (i|we) [have|just|once] (ate|eaten|dined|had dinner|had lunch) at [the] {restaurant} [(at|on) {address}] *"
  facts:
    - ["{restaurant}", is-a, restaurant]
    - ["{me}", ate at, "{restaurant}"]
  beliefs:
    - ["{restaurant}", has-address, "{address}"]
- patterns:
    - "* (i|we) [have|just|once|recently] (visited|went to|been to|was in|were in|travelled to|traveled to|came back from|got back from) [the] {place} [in {region}] *"
  facts:
    - ["{me}", visited, "{place}"]
  beliefs:
    - ["{place}", located in, "{region}"]
- patterns:
    - "* (my name is|call me|i am called) {name} *"
  facts:
    - ["{me}", name, "{name}"]
- patterns:
    - "* i [really|also|just] (like|love|enjoy|liked|loved|enjoyed|am a fan of) {thing} *"
  facts:
    - ["{me}", likes, "{thing}"]
- patterns:
    - "* i [have|just|already] (watched|saw|seen) {work} *"
  facts:
    - ["{me}", watched, "{work}"]
- patterns:
    - "* i (live|am living) in [the] {place} *"
  facts:
    - ["{me}", lives in, "{place}"]
- patterns:
    - "* i (am|come) from [the] {place} *"
  facts:
    - ["{me}", comes from, "{place}"]

- patterns:
    - "*我[们][昨天|昨晚|上周|上个月|去年|最近|以前](住过|住了|入住了|入住过)[{address}的]{hotel}"
    - "*我[们](昨天|昨晚|上周|上个月)住在[{address}的]{hotel}"
    - "*我[们]住在{address}的{hotel}"
  facts:
    - ["{hotel}", 是, 酒店]
    - ["{me}", 住过, "{hotel}"]
  beliefs:
    - ["{hotel}", 地址, "{address}"]
- patterns:
    - "*我[们][昨天|上周|上个月|去年|今年|最近|以前|刚|刚刚](去了|去过|到过)[{region}的]{place}[玩|旅游]*"
  facts:
    - ["{me}", 去过, "{place}"]
  beliefs:
    - ["{place}", 位于, "{region}"]
- patterns:
    - "*(我叫|我的名字是|叫我){name}*"
  facts:
    - ["{me}", 名字, "{name}"]
- patterns:
    - "*我[很|也|最|特别|非常](喜欢|爱看){thing}*"
  facts:
    - ["{me}", 喜欢, "{thing}"]
- patterns:
    - "*我[已经|昨天|最近|刚](看过|看了){work}*"
  facts:
    - ["{me}", 看过, "{work}"]
- patterns:
    - "*我住在{place}*"
  facts:
    - ["{me}", 住在, "{place}"]
