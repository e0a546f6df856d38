# Word classes of English and Chinese, model-written. `a_b` is a phrase.

prepositions: >-
  of in on at to from by for with as into onto through across over under near within inside around against after before
  during between among along upon via about behind

asking: >-
  what which who whom whose how when where why how_many how_much
  什么 啥 谁 哪 哪个 哪些 哪一 哪位 哪部 哪家 哪本 哪座 哪首 哪款 哪所 哪条 哪种 哪类 哪国 哪国人 哪里人 哪里的人 哪的人 何 怎么 怎样 怎么样 如何 什么样 为什么
  何时 什么时候 啥时候 哪年 哪一年 几年 哪天 哪一天 几月 几号 几点 何年 哪里 哪儿 何处 何地 多少 几 几个 第几

# They tie a sentence to the moment of speaking, so they are no part of a name.
times: >-
  today tomorrow yesterday tonight now ago last next once twice recently lately often always sometimes too here there
  今天 明天 昨天 昨晚 今晚 今年 去年 明年 上周 下周 上个月 下个月 最近 刚才 刚刚 以前 前天 经常

# They carry grammar or courtesy, and never name a relation.
function: >-
  a an the is are was were be been being am do does did has have had having can could would should will shall may might
  must that this these those it its he she him her his they them their i me my we us our
  you your there here and or but so then 's please tell know say show give list let hey hi hello ok okay
  well oh um thanks thank wonder wondering curious ask happen remember any some all each one ones just exactly actually
  really now currently again ever if whether out up get got gets want like_to in_the_world on_earth by_the_way find_out
  anything something remind recall also other else kindly anyone anybody someone somebody everyone everybody everything both yes no quick question sorry idea whatever hmm lol bye goodbye huh wow
  的 地 得 了 过 着 是 在 有 为 由 被 把 和 与 及 或 跟 同 吗 呢 啊 呀 吧 嘛 么 啦 哦 来着 来 去 请 请问 问 问一下 一下 告诉 告诉我 知道
  晓得 了解 清楚 记得 想 好奇 想知道 我 你 您 我们 你们 大家 有人 有谁知道 谁知道 谁能 有没有人 能 能否 可以 会 要 说说 说一下 查 帮 帮我 给 麻烦
  其他 其它 别的 那些 这 那 这个 那个 这部 那部 这本 那本 这首 这款 这家
  这座 这种 这位 这所 这条 这道 这篇 个 一 一个 一部 一种 一家 一本 一位 一款 些 都 也 还 就 又 才 很 到底 究竟 具体 大概 大约 一般 通常 目前 现在
  当前 他 她 它 他们 其 之 于 所 以 从 对 向 到 中 里 上 下 还是 是不是 是否 有没有 没有 算 样 多 呗 哈 你好

# They may name a relation, but nothing is lost when they don't.
light: >-
  name named call called kind sort type main primary chief major official original usual usually typical typically
  mainly mostly primarily originally current exact full total overall average approximate approximately roughly general
  generally common commonly normal normally natural naturally best good few various different listed credited considered
  classified known fall belong use used using make made go goes come take put need responsible value info
  information detail much many work hold serve located situated find time number word applicable real place like prefer require enjoy
  sit lie stand keep carry offer provide bears feature contain include person people famous popular
  主要 所属 属于 名称 名字 叫 名 信息 情况 相关 基本 官方 正式 总 共 总共 一共 常见 著名 有名 使用 采用 用 做 作 进行 具有 拥有 方面 东西 者 人 性 度 量
  数 值 号 式 类型 种类 称 最 需要 担任 位于 地方 规模 水平 重要 发生 进行 内容 介绍 描述 所在

# Nouns that say what kind of thing is meant: "which films", "the river Nile".
things: >-
  person people man woman guy thing item entity film movie picture flick show series book novel story song album track
  game product device model gadget plant tree herb flower shrub crop animal bird fish insect species drug medicine
  medication disease illness condition company firm business organization organisation city town village country nation
  state river lake mountain island place building hotel restaurant dish food team club player school university planet
  element car phone laptop software app painting artist work title
  电影 影片 片子 片 电视剧 剧 节目 动画 漫画 书 书籍 图书 小说 歌 歌曲 专辑 游戏 产品 商品 手机 电脑 汽车 车 软件 植物 动物 花 树 药 药物 药品 病 疾病
  公司 企业 城市 国家 河 河流 山 学校 大学 医院 酒店 菜 人物 作品 景点 词 成语 字 小区 楼盘

# After a name they make it another name: 北京, 北京大学.
name_endings: 大学 学院 中学 小学 医院 公司 集团 银行 机场 车站 站 公园 酒店 队 路

# After a relation's name they only say what its values are: 流域面积.
value_endings: 面积 编号 号码 人数 数量 效果 网站

units: kg g mg km m cm mm usd eur gbp cny rmb lb lbs ft gb mb mah sq km2 m2 pct percent

# Both ends of the question share something: "the same director", "co-stars".
sameness: same share shares shared sharing 同一 相同 一样 同样
togetherness: together co fellow alongside costar costars costarred 共同 一起 合作

pronouns: he she it him her his its they them their there 他 她 它 他们 她们 那里 那儿 这里
first_person: i me my mine we us our myself 我 我们 咱 咱们 本人

negations: >-
  not no never neither nor none nobody nothing without
  hardly rarely seldom scarcely barely fail fails failed refuses refused stopped denies denied false untrue wrong except
  不 没 没有 并非 不是 未 从未 绝非 并不 别 除了 假的 错

hedges: >-
  maybe perhaps probably possibly presumably apparently supposedly allegedly reportedly might may could would should
  think thought guess believe suppose suspect doubt seem seems seemed heard hear rumor rumour rumored claim claims said
  says unsure likely unlikely if unless imagine assume pretend wish hope hypothetically will formerly
  going_to want wants wanted kidding joke almost whether either or
  可能 也许 或许 大概 好像 似乎 应该 估计 恐怕 听说 据说 传说 觉得 认为 以为 猜 怀疑 如果 假如 假设 要是 假使 倘若 万一 希望 但愿 将会 将要 打算 曾经 说不定 或者 开玩笑

# A question that ranks or compares needs more than facts looked up.
ranking: >-
  most least first last latest earliest oldest youngest newest biggest largest smallest highest lowest longest shortest
  cheapest worst more less fewer than before after second third former ex
  最早 最新 最后 第一部 最贵 最便宜 前任 前妻 前夫

opinions: >-
  awesome great good bad nice cool amazing wonderful beautiful lovely terrible awful boring fun funny interesting
  fantastic excellent horrible stupid fine best worst favorite favourite overrated pretty ugly delicious cute
  好 棒 不错 好看 好玩 漂亮 美 无聊 难看 厉害 有趣 好吃 烂

# Adjectives and nouns that take a preposition in a relation's name: "native to", "a member of".
adjectives: >-
  native endemic similar adjacent close next equal compatible available famous suitable toxic poisonous harmful allergic
  resistant responsible popular rich good effective present active open visible parallel opposite north south east west
  larger smaller older younger bigger taller edible immune susceptible dependent indigenous common fluent
one_of_many: >-
  citizen member part kind type instance subclass species resident friend student sibling brother sister child son
  daughter subsidiary tributary symptom ingredient component fan graduate alumnus employee neighbor neighbour genus
  variety colleague native

# Verbs whose past needs no "was": "acted in", but "was founded in".
intransitive: >-
  act star appear die live work study graduate play perform compete participate serve retire originate occur happen
  come grow rise belong reside specialize collaborate debut premiere arrive travel stay fight lead contribute move
  succeed resign go sing speak evolve emigrate flow

# Participles that describe how things are now: "is located in", but "was born in".
stative: >-
  locate situate base know use make marry head headquarter call name relate connect link compose contain find speak own
  surround border associate affiliate employ treat cause pollinate eat sell list classify serve require support power
  operate manage govern lead distribute cover set include grow ship store supply prescribe indicate follow derive

verbs: >-
  accept acquire act adapt adjoin admire advise affect affiliate air allow appear apply arrive assemble assign associate
  attack attend attract author award bake base beat become begin belong bind block bloom border borrow breed brew bring
  build bury buy call capture carry catch cause chair charge choose cite classify coach collaborate collect come command
  compete complete compose comprise conduct connect conquer consist construct consume contain contribute control convert
  cook cost cover create cross cure debut defeat define deliver depend depict derive describe design destroy develop die
  direct discover dislike distribute donate drain draw drink drive earn eat edit educate elect emigrate emit employ
  empty enable encode end enjoy establish evolve exhibit export extend feature feed fight film finance find fit flow fly
  follow form found fund get give go govern graduate grow guard happen harm harvest hate head headquarter heal help hire
  hold host hunt illustrate implement import include indicate infect influence inhabit inherit inhibit inspire interact
  invent invest join keep kill know launch lead learn leave lie like link list live locate lose love maintain make
  manage manufacture marry mean measure meet mentor move name narrate need nest nominate occur offer open operate orbit
  organize originate own paint pair participate pass pay perform plant play pollinate portray power precede prefer premiere
  prescribe present prevent prey print produce promote protect provide publish purchase raise reach read receive
  recommend record reduce regulate relate release relieve repel replace report represent require resemble reside resign
  retire rise rule run score sell send serve set share shoot ship show sign sing sit situate speak specialize sponsor stand
  star start stay stock store study succeed supervise supply support surround take target teach tolerate touch train
  translate transmit travel treat trigger use visit voice wear weigh win work write

# Verbs that, ending in -s alone, are plural nouns in a relation's name: "awards", "uses".
plural_nouns: award record use name form film list link score show store report target charge plant

# Verbs that are never nouns, even alone.
pure_verbs: eat treat contain include require prevent own know teach write make sell speak inhibit precede follow

# They only look like doers.
not_doers: flower liver former shower

# base/past/participle
irregular: >-
  bear/bore/born beat/beat/beaten become/became/become begin/began/begun bind/bound/bound breed/bred/bred
  bring/brought/brought build/built/built buy/bought/bought catch/caught/caught choose/chose/chosen come/came/come
  draw/drew/drawn drink/drank/drunk drive/drove/driven eat/ate/eaten feed/fed/fed fight/fought/fought find/found/found fly/flew/flown
  give/gave/given go/went/gone grow/grew/grown hold/held/held keep/kept/kept know/knew/known lead/led/led
  leave/left/left lose/lost/lost make/made/made mean/meant/meant meet/met/met pay/paid/paid rise/rose/risen run/ran/run
  sell/sold/sold send/sent/sent set/set/set shoot/shot/shot show/showed/shown sow/sowed/sown hide/hid/hidden
  break/broke/broken steal/stole/stolen freeze/froze/frozen ride/rode/ridden spend/spent/spent sink/sank/sunk
  forbid/forbade/forbidden spread/spread/spread sing/sang/sung sit/sat/sat speak/spoke/spoken
  stand/stood/stood take/took/taken teach/taught/taught wear/wore/worn win/won/won write/wrote/written

plurals: children/child people/person men/man women/woman wives/wife leaves/leaf alumni/alumnus genera/genus species/species series/series

chinese_verbs: >-
  位于 属于 坐落于 坐落在 出生于 出生在 生于 毕业于 就读于 来自 产自 原产于 源自 起源于 分布于 分布在 生长在 生长于 成立于 创立于 建于 始建于 上映于 住在 居住在
  效力于 任职于 隶属于 适用于 用于 包含 包括 含有 拥有 治疗 导致 引起 预防 缓解 接壤 毗邻 流经 注入 执导 出演 参演 创办 创立 发明 发现
  撰写 获得 荣获 收购 使用 需要 支持 兼容 影响 捕食 喜欢 环绕 管理 领导 写 演 吃 教

# Other names of one thing.
same_names:
  - [USA, US, United States, United States of America, America]
  - [UK, United Kingdom, Britain, Great Britain]
  - [UAE, United Arab Emirates]
  - [New York City, NYC]
  - [Netherlands, Holland]

# Verbs for a fact said in the language that its relation is not named in.
translations:
  is located in: 位于
  was born in: 出生于
  was born on: 出生于
  belongs to: 属于
  studied at: 就读于
  graduated from: 毕业于
  lives in: 住在
  works for: 任职于
  plays for: 效力于
  is native to: 原产于
  grows in: 生长在
  comes from: 来自
  is used for: 用于
  was founded in: 成立于
  flows through: 流经
  contains: 含有
  treats: 治疗
  causes: 导致
  prevents: 预防
  borders: 毗邻
  won: 获得了
  eats: 吃
  likes: 喜欢
  visited: 去过
  is: 是
