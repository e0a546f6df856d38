# What the rephraser knows of English and Chinese before it sees any app. Model-written.
# An entry is a list of phrases, separated by commas.

roles:
  definite: the, my, our, your, its, their, whole, entire, current, total, brand, this, that, these, those, 这个, 那个, 这, 那
  indefinite: a, an, another, some, any, one more, 一个, 一块, 一只, 一张, 一条
  all: all, all of, every, every single, each, each of, both, both of, 所有, 所有的, 全部, 全部的, 每个, 每一个, 都, 全都, 全
  pronoun: it, them, they, that one, this one, 它, 它们, 其
  link: >-
    and, then, and then, after that, afterwards, afterward, also, and also, plus, finally, lastly, as well as,
    followed by, once that is done, 然后, 再, 并且, 并, 接着, 之后, 最后, 而且, 同时, 和, 与, 跟, 以及
  function: >-
    to, at, on, in, of, for, with, by, from, as, into, onto, over, across, is, be, so, so that, that is, me, us,
    i, we, you, 's, 的, 把, 将, 到, 至, 在, 向, 往, 朝, 为, 成, 给, 从, 个, 了, 去, 里, 处, 掉, 用, 让, 使, 是
  # Openers under which a question mark is only good manners.
  request: >-
    can you, could you, would you, will you, can u, could u, can we, could we, shall we, would you mind,
    do you mind, mind, would you be so kind as to, would you be able to, do you think you could, any chance you could,
    i wonder if you could, i was wondering if you could, why do not you, why do not we, can i get, can i have,
    could i get, could i have, may i have, 你能, 能, 你可以, 可以, 能不能, 可不可以, 能否
  # Never part of a free text that they follow.
  thanks: >-
    please, pls, plz, thanks, thank you, thank you very much, thanks a lot, thanks so much, thank you so much, many thanks, thx, ty,
    cheers, for me, for us, if you can, if you could, if you would, if possible, if you please, if you do not mind,
    if that is ok, if that is okay, when you can, when you get a chance, when you have a moment, instead, right now, right away, as well, asap, 谢谢, 好吗, 行吗, 吧
  filler: >-
    kindly, just, now, ok, okay, alright, all right, well, hey, hi, hello, hi there, hey there,
    hello there, yo, oh, um, uh, hmm, actually, go ahead, go ahead and, let us, try, try to, try and, again, too,
    quickly, simply, really, exactly, directly, immediately, completely, entirely, altogether, totally, bot,
    buddy, mate, dear, sorry, great, good, nice, cool, perfect, yes, yeah, sure, first, first of all, next, time to, it is time to,
    i want, i want you to, i would like, i would like you to, i would love, i need, i need you to, we want, we need,
    we would like, id like, i would prefer, i prefer, we prefer, i will, we will, i am, we are, i think, should, must, needs to, need to, has to, have to,
    ought to, want, need, help me, do me a favor and, do me a favour and, be a dear and, be sure to, i would appreciate it if you could,
    it would be great if you could, can i, could i, may i, currently, only, will,
    请, 请你, 帮我, 帮忙, 麻烦, 麻烦你, 给我, 我想, 我要, 我想要, 一下, 现在, 先, 你好, 不错, 啊, 呀, 也
  negation: >-
    not, never, no, nor, neither, none, nothing, without, avoid, refrain, stop, keep, alone, no need, rather than, instead of, never mind,
    except, 除了, 不, 别, 不要, 不用, 没, 没有, 勿, 无需, 禁止
  question: what, why, how, who, whom, whose, whether, where, when, have you, tell me, 什么, 哪, 哪个, 哪里, 为什么, 怎么, 怎样, 如何, 几, 多少, 是否, 是不是, 有没有, 谁
  report: said, told, yesterday, 昨天, 刚才, 已经
  timing: before, after, while, until, 之前
  supposition: if, unless, suppose, supposing, imagine, maybe, perhaps, might, i wonder, i wish, 如果, 假如, 要是, 也许

# These ask a question only at the head of a clause.
question_openers: which, is, are, am, was, were, do, does, did, has, can, could, would, will, should, shall, may
subjects: i, we, you, he, she, they, someone, somebody
plurals: all, everything, anything, whatever, them, they, these, those, 它们
holding: take, grab, get, pick, pick up, select, find, choose  # as in "take A and paint it"
repeating: again, do it again, do that again, once more, one more time, repeat, repeat that, same again, 再来一次, 再来, 重复
light_verbs: make, set, change, turn, give, put, get, have, do, go, use, i want, should
particles: "on, off, in, out, up, down, away, back"
# Before an argument, one of a pair is never a loose way of saying the other.
opposites: ["to, from", "to, by", "on, off", "in, out", "at, from", "in, from", "on, from"]
small_talk: >-
  morning, evening, night, bye, goodbye, joke, weather, love, like, hate, lol, haha, awesome, job, fun, bored, help, ugly, pretty, beautiful, favorite, favourite,
  再见, 天气, 哈哈, 笑话, 喜欢, 帮助

# The first of each line stands for the rest everywhere.
spellings:
  - color, colour
  - gray, grey
  - center, centre
  - that is, which is, that are, which are, that has, which has, that have
  - that says, which says
  - is, are, am
  - to, toward, towards, over to
  - from, out of
  - and, &
  - at, @
  - percent, %, per cent
  - degree, °
  - "number, #, num"
  - under, underneath, beneath, right under, just under
  - below, right below
  - above, right above
  - on top of, right on top of
  - except, except for, but, but not, apart from, other than, besides, excluding, aside from
  - next to, beside
  - farthest, furthest
  - i want, i would like, i would love, i need, we want, we need, we would like, id like, want, i would prefer, i prefer, we prefer, i will, we will
  - should, must, needs to, has to, ought to, have to

# Any word of a line may stand for another that an app's seeds use.
synonyms:
  - at, on, in, to, into, onto
  - of, 's
  - to, with, into, as
  - 到, 至, 在
  - 向, 往, 朝
  - 成, 为
  - add, insert, create, put, place, draw, spawn, generate, build, drop, stick, plop, pop, set down, put down, throw in, include, append, give me, new, 添加, 增加, 加, 新增, 新建, 创建, 放, 放置, 插入, 画, 加上, 放上, 生成
  - draw, paint, sketch, plot, render
  - remove, delete, erase, get rid of, take away, take out, take off, discard, destroy, eliminate, clear, clear away, clear out, wipe, wipe out, drop, trash, bin, ditch, dump, scrap, kill, lose, toss, toss out, throw away, throw out, cut, del, rm, cross off, cross out, dispose of, do away with, 删除, 删掉, 删, 删去, 移除, 去掉, 拿走, 拿掉, 移走, 清除, 去除, 扔掉
  - disappear, vanish, gone, go away, 消失
  - move, shift, slide, push, drag, nudge, relocate, reposition, bring, take, send, transfer, carry, pull, bump, scoot, shove, mv, go, goes, 移动, 移, 挪, 挪动, 搬, 推, 拖, 平移, 走
  - put, place, position, set, stick, drop, stack, park, 放, 摆, 放置
  - change, set, make, turn, switch, update, alter, modify, adjust, convert, transform, edit, swap, replace, morph, bump, bump up, become, make sure, 改, 变, 换, 修改, 改变, 更改, 设置, 设, 调, 调整, 弄
  - color, paint, recolor, recolour, repaint, dye, tint, shade, fill, 涂, 染, 刷, 涂上
  - name, call, label, rename, relabel, tag, title, 名叫, 叫, 叫做, 名为, 命名
  - 重命名, 改名, 命名, 更名, 改叫, 起名
  - 名字, 名称
  - shape, form, reshape
  - resize, scale, rescale, size, stretch
  - size, dimensions
  - increase, raise, boost, turn up, bump up, crank up, pump up, up
  - decrease, lower, reduce, turn down, lessen, bring down, down
  - enlarge, grow, expand, bigger, larger
  - shrink, smaller
  - turn on, switch on, power on, put on, enable, activate, 打开, 开, 开启
  - turn off, switch off, power off, shut off, shut down, disable, deactivate, kill, 关闭, 关, 关掉, 关上
  - start, begin, launch, run, kick off, 开始, 启动
  - stop, halt, end, quit, 停止, 停
  - resume, continue, unpause
  - close, shut
  - play, put on, listen to, hear, 播放
  - show, show me, display, list, view, see, let me see, 显示, 查看
  - find, find me, search, search for, look for, look up, get me, give me, show me, show, list, check, looking for, 查找, 搜索, 找, 查
  - book, reserve, buy, purchase, order, get me, 预订, 订, 买
  - confirm, finalize, finalise, complete
  - cancel, call off, abort, scrap, void, drop, delete, revoke, 取消
  - finish, complete, done, check off, tick off
  - send, mail, email, forward, 发送, 发
  - write, type, enter, input, rewrite, reword, 写, 输入
  - say, read, display, show, state
  - saying, that says, that reads, reading, labeled, labelled, titled, captioned
  - copy, duplicate, clone, 复制
  - save, store, 保存
  - rotate, spin, turn, 旋转
  - select, choose, pick, use, 选择
  - go, fly, travel, head, get
  - leave, depart, set off, take off, departure, 出发
  - return, come back, go back, get back, head back, be back, back, inbound, 返回
  - arrive, land, arrival
  - date, day
  - wide, width, across
  - high, tall, height
  - located, sitting, positioned, placed, standing, lying, situated
  - new, fresh, extra, additional, 新
  - everything, anything, whatever
  - minute, min
  - second, sec
  - hour, hr
