# Model-written graphs and sentences, written after development. docs/knowledge.md says what they prompted.
# A sentence with no "=>" must be neither answered nor stored.
- facts: |
    Corvo GT|built_by|Altera Motors; Corvo GT|fuel_type|electric; Corvo GT|top_speed|240 km/h; Corvo GT|seats|4; Corvo GT|body_style|coupe; Corvo GT|list_price|$61000
    Corvo GT|designer|Ines Marr; Terra X|built_by|Altera Motors; Terra X|fuel_type|diesel; Terra X|launchYear|2018; Terra X|assembledIn|Mexico; Terra X|competitor|Ridgeback
    Altera Motors|ownedBy|Vane Group; Altera Motors|headquarters|Turin; Turin|country|Italy; Ines Marr|nationality|Portuguese; Ines Marr|almaMater|Porto University
    Guernica|paintedBy|Pablo Picasso; Guernica|exhibited_at|Reina Sofia; Guernica|medium|oil on canvas; Guernica|depicts|war; Pablo Picasso|movement|Cubism; Georges Braque|movement|Cubism
    Pablo Picasso|placeOfBirth|Malaga; Pablo Picasso|dateOfDeath|8 April 1973; Reina Sofia|city|Madrid; Gouda|made from|cow's milk; Gouda|pairs with|Riesling; Gouda|texture|semi-hard
    Monstera|water needs|weekly; Monstera|light requirement|indirect light; Monstera|propagated by|cuttings; Monstera|common name|Swiss cheese plant; Monstera|harmful to|dogs
  cases: |
    Who builds the Corvo GT? => Altera Motors
    Which cars does Altera Motors make? => Corvo GT; Terra X
    What fuel does the Terra X use? => diesel
    Which car is electric? => Corvo GT
    How fast is the Corvo GT? => 240 km/h
    How many seats does the corvo gt have => 4
    What does the Corvo GT cost? => $61000
    Who designed the Corvo GT? => Ines Marr
    What did Ines Marr design? => Corvo GT
    When was the Terra X launched? => 2018
    Where is the Terra X assembled? => Mexico
    What does the Terra X compete with? => Ridgeback
    Who owns Altera Motors? => Vane Group
    Where are Altera Motors' headquarters? => Turin
    Who owns the company that built the Terra X? => Vane Group
    What nationality is the designer of the Corvo GT? => Portuguese
    Where did Ines Marr study? => Porto University
    Is Turin in Italy? => yes
    Who painted Guernica? => Pablo Picasso
    Who is the artist behind Guernica? => Pablo Picasso
    What did Picasso paint? => Guernica
    Where is Guernica exhibited? => Reina Sofia
    Where can I see Guernica? => Reina Sofia
    What does Guernica depict? => war
    Which movement was Georges Braque part of? => Cubism
    Where was the painter of Guernica born? => Malaga
    When did Pablo Picasso die? => 8 April 1973
    Did Pablo Picasso paint Guernica? => yes
    What is Gouda made of? => cow's milk
    What goes well with Gouda? => Riesling
    what texture does gouda have => semi-hard
    How often does a monstera need water? => weekly
    What light does the monstera need? => indirect light
    How do you propagate monstera? => cuttings
    Is monstera harmful to dogs? => yes
    What else is monstera called? => Swiss cheese plant
    Who designed the Terra X?
    How fast is the Terra X?
    Who owns the Vane Group?
    What does Altera Motors own?
    When was Pablo Picasso born?
    Where did Pablo Picasso die?
    Did Georges Braque paint Guernica?
    Who stole Guernica?
    What is the boot size of the Corvo GT?
    Who builds the Corvo RS?
    Is monstera harmful to cats?
    The Ridgeback is built by Norden. => Ridgeback|built_by|Norden
    Vane Group owns Norden. => Norden|ownedBy|Vane Group
    Karl Ott designed the Terra X. => Terra X|designer|Karl Ott
    The top speed of the Terra X is 180 km/h. => Terra X|top_speed|180 km/h
    Georges Braque was born in Argenteuil. => Georges Braque|placeOfBirth|Argenteuil
    Claude Monet painted Water Lilies. => Water Lilies|paintedBy|Claude Monet
    Feta is made from sheep's milk. => Feta|made from|sheep's milk
    Edam pairs with Riesling => Edam|pairs with|Riesling
    Helsinki is the capital of Finland. => Helsinki|capital of|Finland
    The Terra X isn't electric.
    Norden probably builds the Ridgeback.
    I doubt that Braque painted Guernica.
    Were Gouda made from soy, vegans would eat it.
    What a lovely painting!
    Cars are a waste of money.
    See you later
- facts: |
    星河S1|品牌|远航; 星河S1|屏幕尺寸|6.5英寸; 星河S1|电池容量|5000毫安时; 星河S1|售价|2999元; 星河S1|上市时间|2024年3月; 远航|母公司|北辰集团; 远航|董事长|何立
    何立|籍贯|湖南; 何立|母亲|何秀英; 茉莉|花期|5月至8月; 茉莉|分布地区|华南; 茉莉|用途|制茶; 茉莉|学名|Jasminum sambac; 兰亭序|作者|王羲之; 王羲之|所处时代|东晋
    泰国|首都|曼谷; 泰国|官方语言|泰语; 泰国|货币|泰铢; 泰国|邻国|老挝; 曼谷|气候|热带季风气候
  cases: |
    星河S1是什么牌子的？ => 远航
    星河S1的屏幕多大？ => 6.5英寸
    星河S1电池容量是多少 => 5000毫安时
    星河S1卖多少钱？ => 2999元
    星河S1什么时候发布的？ => 2024年3月
    远航的母公司是哪家？ => 北辰集团
    谁是远航的董事长？ => 何立
    远航的董事长是哪里人？ => 湖南
    何立的妈妈叫什么？ => 何秀英
    茉莉几月开花？ => 5月至8月
    茉莉主要长在哪些地方？ => 华南
    茉莉可以用来做什么？ => 制茶
    茉莉的拉丁名是什么 => Jasminum sambac
    兰亭序是谁的作品？ => 王羲之
    王羲之是哪个朝代的人？ => 东晋
    泰国的首都在哪？ => 曼谷
    泰国人说什么语言？ => 泰语
    泰国用什么钱？ => 泰铢
    泰国和哪个国家接壤？ => 老挝
    泰国首都的气候怎么样？ => 热带季风气候
    曼谷是不是泰国的首都？ => yes
    星河S2的售价是多少？
    何秀英的母亲是谁？
    何立的父亲是谁？
    泰国有多少人口？
    茉莉有毒吗？
    老挝的首都是万象。 => 老挝|首都|万象
    河内是越南的首都。 => 越南|首都|河内
    星河S2的售价是3599元。 => 星河S2|售价|3599元
    桂花的花期是9月至10月。 => 桂花|花期|9月至10月
    清迈不是泰国的首都。
    据说远航的董事长是张伟。
    我觉得茉莉很香。
