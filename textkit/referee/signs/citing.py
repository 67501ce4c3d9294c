"""The words by which a writer credits a passage to someone else, and those that only tell a story.

Every pattern reads text that has been through `fold_name`. They are long, and so are left for `re` to
compile when a post first needs one.
"""

import re

from textkit.referee.post.vocabulary import any_of

NEAR = r"[^。!?\n“”「」]"
WORK = r"《[^《》\n]{1,30}》"
_ELSEWHERE = r"(?:网[上络]|百度|百科|知乎|豆瓣|微博|公众号|博客|别人|别处|他人)"
TAKEN = (
    r"(?:(?:摘|摘录|摘抄|引|引用|转|转载|转帖|转贴|抄|抄录|录|选|节选|出|复制)[自于]"
    rf"|来(?:自|源于){_ELSEWHERE}|是从?(?:{_ELSEWHERE}\w{{0,3}}(?:抄|摘|找|搬|复制|借|转)来?|[抄摘]来?)的)"
)
COPY = r"(?:摘录|摘抄|抄录|转录|转载|转帖|转贴|节选|节录|照录|照抄|引用|引述|转引|摘引|原文|引文)"
WROTE = (
    r"写[道到过]|写下过?|写的是?|记载|记述|记道"
    r"|是?这[样么](?:写|描写|描述|形容|记述|报道|[开起]头|[结收]尾)的?"
)
_SAID = r"说[道过到]?|讲[道过到]?|[云曰载]|有[云言]|唱[道到]|提到|谈到|指出"
_PASSAGE = r"(?:这样|这么|如下)?的?(?:一|两|几|这)(?:[大小]?段|句|节)"
# What these people "said" is on paper, with no book named.
WELL_KNOWN = any_of(
    "孔子 孟子 庄子 荀子 屈原 司马迁 陶渊明 李白 杜甫 王维 白居易 韩愈 柳宗元 欧阳修 苏轼 苏东坡 李清照 "
    "辛弃疾 张岱 李渔 袁枚 沈复 曹雪芹 蒲松龄 王国维 梁启超 鲁迅 周作人 胡适 林语堂 梁实秋 朱自清 徐志摩 "
    "郁达夫 丰子恺 沈从文 老舍 巴金 茅盾 冰心 萧红 林徽因 张爱玲 钱钟书 钱锺书 杨绛 汪曾祺 孙犁 季羡林 "
    "木心 金庸 古龙 三毛 亦舒 琼瑶 席慕蓉 余光中 林清玄 龙应台 白先勇 简媜 毕淑敏 余秋雨 周国平 史铁生 "
    "王小波 路遥 贾平凹 莫言 余华 苏童 王朔 阿城 王安忆 迟子建 刘亮程 刘震云 李娟 海子 顾城 北岛 舒婷 "
    "韩寒 郭敬明 安妮宝贝 刘慈欣 村上春树 川端康成 太宰治 泰戈尔 纪伯伦 莎士比亚 托尔斯泰 契诃夫 "
    "陀思妥耶夫斯基 雨果 罗曼罗兰 罗曼·罗兰 普鲁斯特 杜拉斯 加缪 卡夫卡 歌德 尼采 叔本华 黑塞 茨威格 "
    "里尔克 昆德拉 卡尔维诺 博尔赫斯 马尔克斯 海明威 梭罗 毛姆 王尔德 伍尔夫 狄更斯 培根 罗素"
)
_MEDIUM = rf"(?:书|文章?|小说|散文|报纸?|杂志|歌词?|[县府方]志|{_ELSEWHERE})"
_ADVERBS = r"(?:先生|老师|女士)?,?(?:曾经?|[就也便还早是]|这[样么]){0,3}"

# Each is matched against the words that lead up to a passage.
_NAMES_SOURCE = (
    rf"(?:(?:在{NEAR}{{0,12}}|据){WORK}(?:{NEAR}{{0,8}}[里中上]|的?[开结][头篇尾])?{NEAR}{{0,6}}(?:{WROTE}|{_SAID})"
    rf"|在{NEAR}{{0,12}}{WORK}{NEAR}{{0,16}}(?:{WROTE})"
    rf"|{WORK}(?:一[书文诗])?(?:[里中上]面?|的?(?:开头|开篇|结尾))?{_ADVERBS}(?:{WROTE}|{_SAID})"
    rf"|(?:^|[, 的据]){WORK}(?:一[书文诗])?[里中]?|^\w{{2,4}}{WORK}"
    rf"|{WORK}{NEAR}{{0,12}}(?:有|的){_PASSAGE}{NEAR}{{0,16}}"
    rf"|(?:作家|诗人|作者|哲学家|学者|古人|前人|先贤){NEAR}{{0,8}}(?:说过|[云曰]|有[云言])"
    rf"|{WELL_KNOWN}{_ADVERBS}(?:{_SAID}|有?的?(?:{_PASSAGE}|[段句]){NEAR}{{0,12}}|的话{NEAR}{{0,4}})"
    rf"|\w{{2}}笔下{NEAR}{{0,12}}是这样的"
    rf"|{_MEDIUM}[里中上]?,?(?:{WROTE}|(?:[有见]|[看读]到过?){_PASSAGE}{NEAR}{{0,8}})"
    rf"|{_MEDIUM}[里中上],?(?:是?这[样么])?(?:{_SAID})的?|据{_ELSEWHERE}{NEAR}{{0,6}}|(?:歌词|原[诗词])是这样的"
    rf"|{TAKEN}{NEAR}{{0,12}}{WORK}{NEAR}{{0,12}}"
    rf"|{COPY}(?:{NEAR}{{0,24}}(?:如下|[于在][下此后]|{_PASSAGE}{NEAR}{{0,8}}|的话|{WORK}{NEAR}{{0,8}})"
    rf"|一下{NEAR}{{0,12}}|是?这样的|是)?"
    rf"|(?:以下|下面|下文){NEAR}{{0,12}}(?:{TAKEN}|{COPY}|{WORK}){NEAR}{{0,30}}"
    rf"|[抄摘引录]{NEAR}{{0,2}}(?:[在于](?:下面|这里|此)|如下))[,。 ]*$"
)
_BORROWS_WORDS = (
    rf"(?:(?:正如|诚如|恰如|借用|套用){NEAR}{{1,24}}(?:所[说言写云]|[说写]过?的|的话){NEAR}{{0,4}}"
    rf"|(?:喜欢|想起|记得|读到){NEAR}{{2,10}}的{_PASSAGE}(?:话|文字){NEAR}{{0,4}})[,。 ]*$"
)
_SOMEONE_WROTE = (
    rf"(?:写[道到]|写过(?:{_PASSAGE}{NEAR}{{0,8}}|[^。\n]{{0,8}}{WORK})?|曾经?写下{NEAR}{{0,10}}"
    rf"|是?这[样么](?:写|描写|描述)的?|(?:文章|散文|小说|文字){NEAR}{{0,8}}{_PASSAGE}{NEAR}{{0,8}})[,。 ]*$"
)
# What a story's people write is the story's own.
_PRIVATE_PAPER = (
    "信[里中上纸的末尾是]|[来回封写家的]信|日记|[纸字便]条|便[签笺]|遗[书嘱言]|留言|短信|微信|邮件|作文|黑板|(?<!报)[纸墙碑]上|"
    "本子|卡片|明信片|背面|扉页|提笔|[拿抓]起笔|检讨|告示|电报|情书|家书|手心"
)
_KIN = any_of(
    "母亲 父亲 妈 爸 爹 娘 外婆 外公 奶奶 爷爷 姥姥 姥爷 祖父 祖母 女儿 儿子 哥 姐 弟弟 妹妹 妻子 丈夫 "
    "师父 师傅"
)
# Such a writer is in the story: a pronoun, one of the family, or someone caught in the act.
_IN_THE_STORY = (
    rf"(?:[他她我你]们?|{_KIN})[又就便还也才在曾经接着最后这样么是]{{0,5}}写"
    r"|,(?:[又就便才]|接着|然后|最后|\w{2,6}地)?写[道到]\W*$|在\w{1,5}[上下边]写[道到]|着\w{0,6}写[道到]"
)
_OF_BOOKS = f"{WORK}|{WELL_KNOWN}|作家|诗人|作者|读[到过]|[那这一]本书|文章|散文|小说"
# A book in someone's hands is a prop, and what they say is speech.
_HOLDS_BOOK = (
    r"(?:[放扔丢]下|[拿捧举抓]起|合上|[翻打]开|[指捧拿看读翻念抱]着|在[看读翻]|[看读]完)"
    rf"{NEAR}{{0,4}}{WORK}(?![里中上])(?!.*(?:{WROTE}|[念读]道))"
)
# After a quotation's closing mark.
CREDITED_AFTER = (
    rf"(?m)[ ,。]*(?:这(?:是|[一几]?[段句]话?是){NEAR}{{0,12}}(?:{WORK}|{WELL_KNOWN}){NEAR}{{0,8}}[写说的]"
    rf"|{NEAR}{{0,8}}在{WORK}[里中]{NEAR}{{0,4}}[写说]|{WELL_KNOWN}{_ADVERBS}(?:如是|如此)?[写说]"
    rf"|(?![他她我你])\w{{2,6}}(?:这样|如是|如此)写[道过]?。"
    rf"|(?:[-—─]{{2,4}} ?|\()(?:{WELL_KNOWN}|\w{{2,5}}语)\)?。? *$)"
)


def cites(lead: str, context: str) -> bool:
    """Whether the sentence `lead` brings in someone else's text. `context` is what comes before, with it."""
    if re.search(_HOLDS_BOOK, lead) or (re.search(_PRIVATE_PAPER, context) and not re.search(WORK, lead)):
        return False
    if re.search(_NAMES_SOURCE, lead):
        return True
    if re.search(_BORROWS_WORDS, lead):
        return not re.search(f"{_KIN}|[他她你]", lead[2:]) or bool(re.search(WORK, lead))
    return bool(
        re.search(_SOMEONE_WROTE, lead)
        and (not re.search(_IN_THE_STORY, lead) or re.search(_OF_BOOKS, context))
    )
