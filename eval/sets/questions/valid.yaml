# Model-written graphs and sentences, used in development. A sentence with no "=>" must be neither answered nor stored.
- facts: |
    Lavender|native range|Mediterranean; Lavender|flower color|purple; Lavender|family|Lamiaceae; Lavender|needs light|full sun
    Lavender|treats|insomnia; Lavender|pollinated_by|bees; Lavender|height|60 cm; Lavender|blooms in|summer; Lavender|soil|sandy soil
    Basil|native range|India; Basil|family|Lamiaceae; Basil|flower color|white; Basil|edible|yes; Basil|used_for|pesto
    Foxglove|native range|Europe; Foxglove|family|Plantaginaceae; Foxglove|edible|no; Foxglove|toxic to|cats; Foxglove|flower color|purple
    Ginger|treats|nausea; Ginger|native range|Southeast Asia; Ginger|family|Zingiberaceae; Ginger|scientific name|Zingiber officinale
    Chamomile|treats|insomnia; Chamomile|family|Asteraceae; Lamiaceae|order|Lamiales; Sweet Pea|family|Fabaceae; Sweet Pea|attracts|butterflies
  cases: |
    What is the native range of lavender? => Mediterranean
    Where is basil native to? => India
    where does ginger come from => Southeast Asia
    Where does foxglove grow? => Europe
    Which plants are native to India? => Basil
    What colour are lavender's flowers? => purple
    what color is basil => white
    Which plants have purple flowers? => Lavender; Foxglove
    What family does sweet pea belong to? => Fabaceae
    Which family is ginger in? => Zingiberaceae
    Which plants belong to the Lamiaceae family? => Lavender; Basil
    What does ginger treat? => nausea
    What treats insomnia? => Lavender; Chamomile
    What can I take for nausea? => Ginger
    Which herb helps with nausea? => Ginger
    How is nausea treated? => Ginger
    What is ginger good for? => nausea
    What pollinates lavender? => bees
    What do bees pollinate? => Lavender
    How tall does lavender get? => 60 cm
    When does lavender bloom? => summer
    How much light does lavender need? => full sun
    What kind of soil does lavender prefer? => sandy soil
    What's the Latin name for ginger? => Zingiber officinale
    What is basil used for? => pesto
    Is basil edible? => yes
    Is foxglove edible? => no
    Is foxglove poisonous to cats? => yes
    Does chamomile treat insomnia? => yes
    Is lavender in the Lamiaceae family? => yes
    What is the order of the family of basil? => Lamiales
    Which plants are in the same family as basil? => Lavender
    what does sweetpea attract => butterflies
    whats the famly of chamomille => Asteraceae
    Does ginger treat insomnia?
    How tall is basil?
    What does lavender smell like?
    How often should I water basil?
    What color are the leaves of lavender?
    Who discovered ginger?
    What does nausea treat?
    What is the native range of rosemary?
    Which plants are not edible?
    Rosemary is native to Spain. => Rosemary|native range|Spain
    The family of Rosemary is Lamiaceae. => Rosemary|family|Lamiaceae
    Peppermint treats indigestion. => Peppermint|treats|indigestion
    Basil is pollinated by bees. => Basil|pollinated_by|bees
    Moths pollinate jasmine => jasmine|pollinated_by|Moths
    Basil repels aphids. => Basil|repels|aphids
    basil's height is 40 cm => Basil|height|40 cm
    Basil doesn't treat nausea.
    I think basil treats nausea.
    Ginger might be native to India.
    If basil treated insomnia I would grow it.
    Lavender is lovely.
    Gardening is a lot of work.
- facts: |
    AeroBook 14|manufacturer|Nimbus; AeroBook 14|price|$999; AeroBook 14|weightKg|1.2; AeroBook 14|category|laptop; AeroBook 14|releaseDate|2023-04-01
    AeroBook 14|batteryLife|14 hours; AeroBook 14|compatibleWith|Dock Pro; AeroBook 14|madeIn|Taiwan; AeroBook 14|warranty|2 years
    AeroBook 16|manufacturer|Nimbus; AeroBook 16|price|$1399; AeroBook 16|category|laptop; AeroBook 16|color|silver
    Dock Pro|manufacturer|Portly; Dock Pro|madeOf|aluminium; Dock Pro|price|$149; Dock Pro|category|accessory
    Nimbus|headquarteredIn|Austin; Nimbus|foundedBy|Mara Quill; Nimbus|foundingYear|2009; Nimbus|CEO|Dev Arden; Portly|subsidiaryOf|Nimbus
    Mara Quill|worksFor|Portly
  cases: |
    Who makes the AeroBook 14? => Nimbus
    Which company manufactures the Dock Pro? => Portly
    What products does Nimbus make? => AeroBook 14; AeroBook 16
    What brand is the aerobook 16? => Nimbus
    How much is the AeroBook 16? => $1399
    How much does the Dock Pro cost? => $149
    price of aerobook14 => $999
    How much does the AeroBook 14 weigh? => 1.2
    How heavy is the AeroBook 14? => 1.2
    When did the AeroBook 14 come out? => 2023-04-01
    How long does the battery of the AeroBook 14 last? => 14 hours
    What is the Dock Pro compatible with? => AeroBook 14
    Does the AeroBook 14 work with the Dock Pro? => yes
    Where is the AeroBook 14 made? => Taiwan
    What is the Dock Pro made of? => aluminium
    What material is the Dock Pro? => aluminium
    How long is the warranty on the AeroBook 14? => 2 years
    What kind of product is the Dock Pro? => accessory
    List the products in the laptop category. => AeroBook 14; AeroBook 16
    Where is Nimbus based? => Austin
    Who founded Nimbus? => Mara Quill
    When was Nimbus founded? => 2009
    Who is Nimbus's CEO? => Dev Arden
    Who runs Nimbus? => Dev Arden
    What company did Mara Quill start? => Nimbus
    Who does Mara Quill work for? => Portly
    Who is Mara Quill's employer? => Portly
    Who works for Portly? => Mara Quill
    What are the subsidiaries of Nimbus? => Portly
    Where is the maker of the AeroBook 16 headquartered? => Austin
    Who founded the company that makes the AeroBook 14? => Mara Quill
    Is the Dock Pro made by Portly? => yes
    Could you please tell me the colour of the AeroBook 16? => silver
    I'm shopping for a gift, how much is the Dock Pro? => $149
    How much is the AeroBook 15?
    Where is the Dock Pro made?
    What is the AeroBook 14 made of?
    What is the screen size of the AeroBook 14?
    Who is the CFO of Nimbus?
    What is the cheapest laptop?
    What are the subsidiaries of Portly?
    When was Mara Quill born?
    How many employees does Nimbus have?
    The AeroBook 16 is made in Vietnam. => AeroBook 16|madeIn|Vietnam
    The Pixel Pad costs $499. => Pixel Pad|price|$499
    Portly makes the Dock Mini. => Dock Mini|manufacturer|Portly
    Portly was founded by Ike Stone. => Portly|foundedBy|Ike Stone
    Portly was founded in 2015. => Portly|foundingYear|2015
    Lena Fox is the CEO of Portly. => Portly|CEO|Lena Fox
    The AeroBook 16 weighs 1.8 => AeroBook 16|weightKg|1.8
    Nimbus will buy Dockster.
    I heard Portly is headquartered in Oslo.
    That sounds like a good deal.
- facts: |
    France|capital|Paris; Germany|capital|Berlin; Japan|capital|Tokyo; Peru|capital|Lima; Niger|capital|Niamey; Austria|capital|Vienna
    France|borders|Germany; Austria|borders|Germany; France|official_language|French; Japan|official_language|Japanese; Niger|official_language|French
    Japan|currency|yen; France|currency|euro; Germany|currency|euro; Japan|population|125 million; Peru|continent|South America; France|continent|Europe
    Seine|flows_through|Paris; Danube|flows_through|Vienna; Danube|length_km|2850; Mount Fuji|located_in|Japan; Mount Fuji|elevation|3776 m
    Lyon|located_in|France; São Paulo|located_in|Brazil; Georgia (country)|capital|Tbilisi; Georgia (state)|capital|Atlanta; United States|capital|Washington
    Tom|father_of|Ann; Tom|father_of|Bob; Joe|father_of|Tom; Tom|spouse|Eve; Eve|birth_place|Lyon; Eve|birth_date|3 May 1970
  cases: |
    What's the capital of France? => Paris
    Which country has Lima as its capital? => Peru
    Tokyo is the capital of which country? => Japan
    What is Berlin the capital of? => Germany
    capital city of peru => Lima
    What is the capital of the US? => Washington
    Which countries border Germany? => France; Austria
    Who are Germany's neighbours? => France; Austria
    Which countries share a border with France? => Germany
    What language do they speak in Japan? => Japanese
    In which countries is French spoken? => France; Niger
    What money is used in Japan? => yen
    Which countries use the euro? => France; Germany
    How many people live in Japan? => 125 million
    What continent is Peru in? => South America
    Which river flows through Vienna? => Danube
    What city does the Seine run through? => Paris
    How long is the Danube? => 2850
    Where is Mount Fuji? => Japan
    How high is Mount Fuji? => 3776 m
    where is sao paulo => Brazil
    Which river flows through the capital of Austria? => Danube
    What is the currency of the country where Lyon is located? => euro
    Is Tokyo the capital of Japan? => yes
    Is Lyon the capital of France? => no
    Does Germany border France? => yes
    Who is Tom's father? => Joe
    Who are Tom's children? => Ann; Bob
    Whose father is Joe? => Tom
    Who is Ann's father's father? => Joe
    Who is Eve married to? => Tom
    Who is the wife of Bob's father? => Eve
    Where was Eve born? => Lyon
    When was Eve born? => 3 May 1970
    Where was Tom's wife born? => Lyon
    When is Eve's birthday? => 3 May 1970
    Who was born in Lyon? => Eve
    What is the capital of Georgia?
    What is the capital of Nigeria?
    What is the capital of Australia?
    What is the capital of Paris?
    What is the population of France?
    What is the population density of Japan?
    What was the former capital of Japan?
    Who is the president of France?
    Who is Joe's father?
    Who is Ann's mother?
    Where did Eve die?
    Where does Eve live?
    Does Peru border Germany?
    What is the largest city in Japan?
    Stockholm is the capital of Sweden. => Sweden|capital|Stockholm
    The capital of Kenya is Nairobi => Kenya|capital|Nairobi
    oslo is norway's capital => norway|capital|oslo
    Spain borders France. => Spain|borders|France
    The Thames flows through London. => Thames|flows_through|London
    Osaka is in Japan. => Osaka|located_in|Japan
    Bob was born in Berlin. => Bob|birth_place|Berlin
    Bob was born on 2 June 1999. => Bob|birth_date|2 June 1999
    Sam is Joe's father. => Sam|father_of|Joe
    Remember that the population of Peru is 34 million. => Peru|population|34 million
    Emmanuel Macron is the president of France. => Emmanuel Macron|president of|France
    Sydney is not the capital of Australia.
    Suppose Lyon is the capital of France.
    Lyon used to be the capital of France.
    Today is a holiday.
    My friend lives in Berlin.
    hello there
- facts: |
    薰衣草|原产地|地中海; 薰衣草|花色|紫色; 薰衣草|科|唇形科; 薰衣草|功效|安神; 薰衣草|花期|6月至8月; 罗勒|原产地|印度; 罗勒|科|唇形科; 罗勒|别名|九层塔
    生姜|治疗|恶心; 云本14|制造商|云端科技; 云本14|价格|6999元; 云本14|重量|1.2千克; 云端科技|总部|深圳; 云端科技|创始人|林晓; 云端科技|成立时间|2009年
    林晓|出生地|杭州; 林晓|毕业院校|浙江大学; 林晓|妻子|周雨; 林晓|父亲|林大山; 杭州|位于|浙江; 法国|首都|巴黎; 法国|人口|6800万; 围城|作者|钱锺书; 北京|人口|2189万
  cases: |
    薰衣草的原产地是哪里？ => 地中海
    罗勒原产于哪里 => 印度
    罗勒来自哪个国家？ => 印度
    哪些植物原产于印度？ => 罗勒
    薰衣草的花是什么颜色的？ => 紫色
    罗勒属于什么科？ => 唇形科
    薰衣草有什么用？ => 安神
    薰衣草什么时候开花？ => 6月至8月
    九层塔的原产地是哪儿 => 印度
    罗勒还叫什么？ => 九层塔
    生姜能治什么？ => 恶心
    什么可以治疗恶心？ => 生姜
    云本14多少钱？ => 6999元
    云本14是哪家公司生产的？ => 云端科技
    云本14有多重 => 1.2千克
    云端科技生产哪些产品？ => 云本14
    云端科技的总部在哪里？ => 深圳
    谁创办了云端科技？ => 林晓
    云端科技是哪一年成立的？ => 2009年
    林晓是哪里人？ => 杭州
    林晓是哪个大学毕业的？ => 浙江大学
    林晓的老婆是谁 => 周雨
    周雨的丈夫是谁？ => 林晓
    云端科技的创始人出生在哪里？ => 杭州
    云本14的制造商的总部在哪？ => 深圳
    杭州在哪？ => 浙江
    巴黎是哪个国家的首都？ => 法国
    请问法国有多少人？ => 6800万
    《围城》是谁写的？ => 钱锺书
    钱锺书写过什么书？ => 围城
    巴黎是法国的首都吗？ => yes
    围城的作者是不是钱锺书？ => yes
    林晓是什么时候出生的？
    林晓的母亲是谁？
    林大山的父亲是谁？
    罗勒有多高？
    法国的总统是谁？
    法国的人口密度是多少？
    云本15多少钱？
    北京大学有多少人？
    林晓的老师的出生地是哪里？
    迷迭香的原产地是西班牙。 => 迷迭香|原产地|西班牙
    斯德哥尔摩是瑞典的首都 => 瑞典|首都|斯德哥尔摩
    苏州位于江苏。 => 苏州|位于|江苏
    周雨出生于上海。 => 周雨|出生地|上海
    薄荷可以治疗头痛。 => 薄荷|治疗|头痛
    《边城》是沈从文写的。 => 边城|作者|沈从文
    法国的货币是欧元。 => 法国|货币|欧元
    悉尼不是澳大利亚的首都。
    听说罗勒的花色是白色。
    如果里昂是法国的首都就好了。
    今天的天气是真好。
    你好啊
- facts: |
    Snow Leopard|livesIn|Himalayas; Snow Leopard|eats|blue sheep; Snow Leopard|conservationStatus|vulnerable; Snow Leopard|averageLifespan|15 years
    Snow Leopard|isA|mammal; Barn Owl|eats|mice; Barn Owl|isA|bird; Barn Owl|wingspan|90 cm; Barn Owl|preyOf|Eagle Owl; Cheetah|topSpeed|110 km/h; Cheetah|livesIn|Africa
    Pad Thai|cuisine|Thai; Pad Thai|has_ingredient|peanuts; Pad Thai|has_ingredient|rice noodles; Pad Thai|cooking_time|30 minutes; Pad Thai|calories|600
    Satay|has_ingredient|peanuts; Satay|country_of_origin|Indonesia; Satay|served_with|cucumber; Abbey Road|performed_by|The Beatles; Abbey Road|record_label|Apple Records
    Abbey Road|released|1969; John Lennon|member_of|The Beatles; Ringo Starr|member_of|The Beatles; Ringo Starr|instrument|drums; John Lennon|died_in|New York
    Priya Shah|reports_to|Omar Diaz; Omar Diaz|reports_to|Lee Park; Priya Shah|department|Finance; Priya Shah|email|priya@example.com; Omar Diaz|job_title|Controller; Lee Park|office|Lisbon
  cases: |
    Where do snow leopards live? => Himalayas
    What is the habitat of the cheetah? => Africa
    Which animals live in Africa? => Cheetah
    What does a barn owl eat? => mice
    What does the snow leopard feed on? => blue sheep
    What eats mice? => Barn Owl
    What's the diet of a barn owl? => mice
    How long does a snow leopard live? => 15 years
    How fast can a cheetah run? => 110 km/h
    What is the conservation status of the snow leopard? => vulnerable
    What kind of animal is the barn owl? => bird
    Is the snow leopard a mammal? => yes
    Barn owl wingspan? => 90 cm
    What's in pad thai? => peanuts; rice noodles
    What do I need to make pad thai? => peanuts; rice noodles
    Which dishes contain peanuts? => Pad Thai; Satay
    Does satay have peanuts in it? => yes
    Are there peanuts in satay? => yes
    How long does pad thai take to cook? => 30 minutes
    How many calories are in pad thai? => 600
    Where did satay originate? => Indonesia
    Which country does satay come from? => Indonesia
    What is satay usually served with? => cucumber
    Who recorded Abbey Road? => The Beatles
    Which band made Abbey Road? => The Beatles
    What label released Abbey Road? => Apple Records
    What year did Abbey Road come out? => 1969
    Who was in the Beatles? => John Lennon; Ringo Starr
    Who are the members of the Beatles? => John Lennon; Ringo Starr
    Which band was John Lennon a member of? => The Beatles
    What instrument does Ringo Starr play? => drums
    What does Ringo Starr play? => drums
    Where did John Lennon die? => New York
    Who does Priya Shah report to? => Omar Diaz
    Who is Omar Diaz's manager? => Lee Park
    Who reports to Omar Diaz? => Priya Shah
    Who is the boss of Priya Shah's boss? => Lee Park
    Which department does Priya Shah work in? => Finance
    Who works in Finance? => Priya Shah
    What's Priya Shah's email address? => priya@example.com
    What is Omar Diaz's role? => Controller
    I'd like to know what cuisine pad thai belongs to => Thai
    Any idea who performed Abbey Road? => The Beatles
    remind me where lee park's office is => Lisbon
    When did John Lennon die?
    What does the cheetah eat?
    What eats the snow leopard?
    Who does Lee Park report to?
    What is Priya Shah's phone number?
    Is the barn owl a mammal?
    Who left the Beatles?
    Does pad thai contain cucumber?
    What is the average weight of a snow leopard?
    Who designed the cover of Abbey Road?
    Cheetahs eat gazelles. => Cheetah|eats|gazelles
    The red panda lives in Nepal. => red panda|livesIn|Nepal
    A gecko is a reptile. => gecko|isA|reptile
    Satay contains chicken. => Satay|has_ingredient|chicken
    Paul McCartney was a member of the Beatles. => Paul McCartney|member_of|The Beatles
    Revolver was released in 1966. => Revolver|released|1966
    Nina Berg reports to Lee Park. => Nina Berg|reports_to|Lee Park
    Omar Diaz's email is omar@example.com => Omar Diaz|email|omar@example.com
    Did you know that Goulash comes from Hungary? => Goulash|comes from|Hungary
    Ringo Starr plays the piano => Ringo Starr|instrument|piano
    Priya Shah no longer reports to Omar Diaz.
    Some people say cheetahs eat grass.
    Let's say Nina Berg reports to Omar Diaz.
    Nobody eats satay.
    Sounds good to me
    Please stop asking questions
    Good morning Hearsay
    The weather is bad in London
    Thanks for the help
    Everyone loves Pad Thai
- facts: |
    大熊猫|食物|竹子; 大熊猫|栖息地|四川; 大熊猫|保护级别|国家一级; 大熊猫|体重|100公斤; 宫保鸡丁|菜系|川菜; 宫保鸡丁|主料|鸡肉; 宫保鸡丁|口味|香辣
    黄山|所在省份|安徽; 黄山|海拔|1864米; 黄山|门票|190元; 黄山|开放时间|6:00-17:00; 长江|流经|武汉; 长江|长度|6300公里; 晴天|演唱|周杰伦; 周杰伦|国籍|中国; 周杰伦|生日|1979年1月18日
    王芳|上司|刘强; 王芳|部门|财务部; 李白|朝代|唐朝; 静夜思|作者|李白; 布洛芬|副作用|胃痛; 布洛芬|适应症|发热
  cases: |
    大熊猫吃什么？ => 竹子
    大熊猫生活在哪里？ => 四川
    什么动物吃竹子 => 大熊猫
    大熊猫是几级保护动物？ => 国家一级
    一只大熊猫大概多重？ => 100公斤
    宫保鸡丁是哪个菜系的 => 川菜
    宫保鸡丁是用什么做的？ => 鸡肉
    宫保鸡丁什么味道 => 香辣
    川菜有哪些？ => 宫保鸡丁
    黄山在哪个省 => 安徽
    黄山有多高？ => 1864米
    去黄山门票要多少钱？ => 190元
    黄山几点开门？ => 6:00-17:00
    长江经过哪些城市？ => 武汉
    哪条河流经武汉？ => 长江
    长江全长多少 => 6300公里
    晴天是谁唱的？ => 周杰伦
    周杰伦唱过什么歌 => 晴天
    晴天的演唱者是哪国人？ => 中国
    周杰伦什么时候出生的？ => 1979年1月18日
    王芳的上司是谁？ => 刘强
    王芳在哪个部门工作？ => 财务部
    静夜思的作者是哪个朝代的？ => 唐朝
    布洛芬有什么副作用吗？ => 胃痛
    发热吃什么药？ => 布洛芬
    黄山在安徽吗？ => yes
    晴天是周杰伦唱的吗 => yes
    刘强的上司是谁？
    周杰伦在哪里出生的？
    李白是怎么死的？
    大熊猫的天敌是什么？
    黄河有多长？
    晴天的作词是谁？
    泰山的海拔是1545米。 => 泰山|海拔|1545米
    黄河流经兰州。 => 黄河|流经|兰州
    杜甫写了春望。 => 春望|作者|杜甫
    赵敏是王芳的上司。 => 王芳|上司|赵敏
    泰山在山东。 => 泰山|位于|山东
    大熊猫不吃肉。
    黄山好像在浙江。
    黄山的风景是真的美。
    这个问题是个难题。
    时间是最好的老师。
    谢谢你的帮助
