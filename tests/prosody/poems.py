"""Poems to test with, all model-written."""

from textkit import check_metre

WUJUE = "雾锁寒江晚，舟横旧渡头。一灯人未睡，数雁过汀洲。"
WULU = f"{WUJUE}岸远钟声细，沙平月影浮。故园书不到，独坐对清秋。"
QIJUE = "薄雾轻笼野渡头，孤舟一叶系清秋。寒灯照水人初静，远雁穿云月欲流。"
QILU = f"{QIJUE}十载江湖空有梦，半生风雨几登楼。明朝又向天涯去，且把余杯对白鸥。"
PAILU = f"{WULU}露重衣犹薄，风高叶自愁。明朝何处去，万里一沙鸥。"
OTHER_QILU = (
    "小院春深日影斜，东风吹落满庭花。帘前燕子初归垒，陌上游人未到家。"
    "一枕闲愁随水去，半窗新绿隔烟遮。黄昏独坐无余事，自汲山泉细煮茶。"
)
OBLIQUE_RHYME = "寒江千里雪，夜久孤灯灭。独客不成眠，推窗山径绝。"
OLD_STYLE = "山鸟飞不息，落日照大泽。孤云归何迟，野老独叹息。人生如浮萍，百岁一过客。"
PROSE = "今天天气很好，我们一起去公园散步，看到了很多花。大家都很高兴，一直玩到太阳落山才回家。"

RUMENGLING = "雪后小桥冰厚。檐下冷垂星斗。隔巷卖糖人，独立晚风盈袖。归否。归否。灶上芋香初透。"
OTHER_RUMENGLING = "篱外豆花垂露。石上蜗痕无数。荷笠过溪来，笑指白鹅当路。且住。且住。分我半篮红芋。"
NANXIANGZI = (
    "晒网小滩头。几缕炊烟绕荻洲。稚子不知潮信改，悠悠。自折芦花作钓钩。"
    "换米泊村楼。卖得银鳞酒半瓯。说与邻翁明岁事，休愁。补好疏篷又一秋。"
)
NIANNUJIAO = (
    "荒祠背郭，见苔侵断础，藤穿颓壁。老衲开门迎客坐，指点前朝残刻。鼠啮经函，蛛封画栋，瓦罅斜阳入。"
    "阶前双桧，不知谁氏亲植。我亦倦旅年年，麻鞋破帽，踏遍江南驿。偶借僧炉煨冷饭，细数檐泉余滴。"
    "野火明村，昏鸦满树，四面山如墨。披衣还起，一庭霜气初白。"
)
CHAITOUFENG = (
    "溪桥口，霜初透，酒旗低挂枯杨瘦。寒山脚，孤帆落。满船盐米，半肩绳索。泊，泊，泊！"
    "黄昏后，炉温手，隔舱人语灯如豆。乡音各，村醪薄。故交难遇，此宵堪乐。酌，酌，酌！"
)
CAISANGZI = (
    "山家四月蚕眠后，新麦登场。新麦登场。连夜村村碓臼香。儿童不管收成事，偷下莲塘。偷下莲塘。摸得青螺满竹筐。"
)
XIJIANGYUE = (
    "屋后半畦瓜豆，门前一派桑田。老牛归卧夕阳边。背上杨花几片。"
    "社鼓催人赴席，村醪劝客留连。醉来扶杖过前川。月在柴扉西面。"
)
PUSAMAN = (
    "秋江雨过沙痕白。渔家晚饭烧芦荻。灯火聚汀洲。有人呼渡舟。披蓑滩上立。水涨鱼梁湿。何物伴归程。船头三两星。"
)
DIELIANHUA = (
    "屋角枇杷黄半树。宿雨初晴，蜗篆侵庭础。燕子衔泥穿小户。墙高不隔溪南路。"
    "午睡起来茶未煮。闲坐黄昏，细把归期数。一纸家书无寄处。卖花人过桥西去。"
)
YIJIANMEI = (
    "野渡霜清一叶舟。才过芦汀，又过沙洲。孤村犬吠夜灯明，半掩柴门，半卷帘钩。"
    "十载江湖未肯休。衣上征尘，鬓上新秋。故园松菊可曾荒，欲问归鸿，却问闲鸥。"
)
HUANXISHA = "自扫松针暖旧醅。小炉移近钓鱼台。隔溪樵唱两三回。野鹤不随云影去，山僧偶带雨声来。竹篱新放一枝梅。"


def changed(text, *edits):
    """`edits` are old and new wordings in turn; each old one must be there."""
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def marked(text, marks):
    return [(mark.kind, text[mark.start : mark.end]) for mark in marks]


def faults(text, **options):
    metre = check_metre(text, **options)
    assert metre.form is not None, metre.reason
    return marked(text, metre.faults)


def kinds(marks):
    return [mark.kind for mark in marks]
