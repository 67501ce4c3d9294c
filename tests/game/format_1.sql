-- A game as format 1 stores it, with seeded nonsense for texts. Every later release must open it: never regenerate it.
PRAGMA application_id = 1180256077;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE accounts (
    name TEXT PRIMARY KEY,
    holder TEXT REFERENCES players ON UPDATE CASCADE ON DELETE SET NULL
);
INSERT INTO "accounts" VALUES('老槐树','松风');
INSERT INTO "accounts" VALUES('北窗闲人','竹影');
CREATE TABLE codenames (
    name TEXT PRIMARY KEY,
    holder TEXT REFERENCES players ON UPDATE CASCADE ON DELETE SET NULL
);
INSERT INTO "codenames" VALUES('彩带','松风');
INSERT INTO "codenames" VALUES('鲜花','竹影');
INSERT INTO "codenames" VALUES('春兰','梅雪');
INSERT INTO "codenames" VALUES('盛世','兰舟');
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    post INTEGER NOT NULL REFERENCES posts,
    decision TEXT NOT NULL,
    ruling TEXT
);
INSERT INTO "decisions" VALUES(1,1,'{"action":"ruled","at":"2026-12-25T16:35:37+08:00","status":"pass","summary":"通过；抄袭未检查。","failed":[],"penalty":null,"remedy":"","reason":"","announced":false}','{"status":"pass","heading":"报到帖","summary":"通过；抄袭未检查。","rules":"短帖","kind":"报到帖","make_up":false,"counts":{"han":50,"word_style":55},"findings":[{"rule":"length","label":"字数","status":"pass","message":"汉字 50（连标点约 55），要求 40 字以上","public_message":"汉字 50（连标点约 55），要求 40 字以上","measured":50,"limit":40,"basis":"不少于 40 字；补交的不少于 500 字","borrowed_from":null,"penalty":null,"remedy":"","spans":[{"start":0,"end":55}],"evidence":[]},{"rule":"plagiarism","label":"抄袭","status":"not_checked","message":"没有可对照的文本","public_message":"没有可对照的文本","measured":null,"limit":null,"basis":"他人的文字不得超过 20%","borrowed_from":"standard","penalty":null,"remedy":"","spans":[],"evidence":[]},{"rule":"real_name","label":"真身","status":"pass","message":"没有出现真身 ID","public_message":"没有出现真身 ID","measured":0,"limit":0,"basis":"只能写马甲，不得出现真身 ID","borrowed_from":null,"penalty":null,"remedy":"","spans":[],"evidence":[]}],"notes":[],"reuse":{"han":50,"searched":0,"matches":[],"left_out":[],"search_hints":["远黄浅店城买却晒黑布匹流","站白就庄灯晨草推，也锅庄送井明推河买街线","水晒弟墙远白雨蓝晨云"],"stock_phrases":[]}}');
INSERT INTO "decisions" VALUES(2,2,'{"action":"ruled","at":"2026-12-25T16:35:37+08:00","status":"pass","summary":"通过。","failed":[],"penalty":null,"remedy":"","reason":"","announced":false}','{"status":"pass","heading":"报到帖","summary":"通过。","rules":"短帖","kind":"报到帖","make_up":false,"counts":{"han":50,"word_style":55},"findings":[{"rule":"length","label":"字数","status":"pass","message":"汉字 50（连标点约 55），要求 40 字以上","public_message":"汉字 50（连标点约 55），要求 40 字以上","measured":50,"limit":40,"basis":"不少于 40 字；补交的不少于 500 字","borrowed_from":null,"penalty":null,"remedy":"","spans":[{"start":0,"end":55}],"evidence":[]},{"rule":"plagiarism","label":"抄袭","status":"pass","message":"对照了 1 篇，未发现他人文字","public_message":"对照了 1 篇，未发现他人文字","measured":0.0,"limit":0.2,"basis":"他人的文字不得超过 20%","borrowed_from":"standard","penalty":null,"remedy":"","spans":[],"evidence":[]},{"rule":"real_name","label":"真身","status":"pass","message":"没有出现真身 ID","public_message":"没有出现真身 ID","measured":0,"limit":0,"basis":"只能写马甲，不得出现真身 ID","borrowed_from":null,"penalty":null,"remedy":"","spans":[],"evidence":[]}],"notes":[],"reuse":{"han":50,"searched":1,"matches":[],"left_out":[],"search_hints":["晒裳镇墙桥墨妹羊呢，蓝茶听新暗枝笑却","田屋红山笔雾墙买瓦呢匹新塘听新，低鸭却黑"],"stock_phrases":[]}}');
INSERT INTO "decisions" VALUES(3,3,'{"action":"ruled","at":"2026-12-25T16:35:37+08:00","status":"fail","summary":"不通过：旧帖。","failed":["old_post"],"penalty":"redo","remedy":"本帖无效，被帖者复活，出帖者不出局；请于 3 月 10 日 10:00 前补交 90 字以上的杀帖，逾期或仍是旧帖则出局。","reason":"","announced":false}','{"status":"fail","heading":"第 2 轮杀帖　代号彩带","summary":"不通过：旧帖。","rules":"短帖","kind":"杀帖","make_up":false,"counts":{"han":60,"word_style":66},"findings":[{"rule":"length","label":"字数","status":"pass","message":"汉字 60（连标点约 66），要求 60 字以上","public_message":"汉字 60（连标点约 66），要求 60 字以上","measured":60,"limit":60,"basis":"不少于 60 字；补交的不少于 90 字","borrowed_from":null,"penalty":null,"remedy":"","spans":[{"start":21,"end":87}],"evidence":[]},{"rule":"plagiarism","label":"抄袭","status":"pass","message":"对照了 3 篇，未发现他人文字","public_message":"对照了 3 篇，未发现他人文字","measured":0.0,"limit":0.2,"basis":"他人的文字不得超过 20%","borrowed_from":"standard","penalty":null,"remedy":"","spans":[],"evidence":[]},{"rule":"old_post","label":"旧帖","status":"fail","message":"50.0%（30/60 字）与本人旧作《旧稿》相同，上限 30%","public_message":"50.0%（30/60 字）与本人旧作相同，上限 30%","measured":0.5,"limit":0.3,"basis":"本人的旧作不得超过 30%","borrowed_from":"standard","penalty":"redo","remedy":"本帖无效，被帖者复活，出帖者不出局；请于 3 月 10 日 10:00 前补交 90 字以上的杀帖，逾期或仍是旧帖则出局。","spans":[{"start":21,"end":53}],"evidence":[]},{"rule":"language","label":"外语与数字","status":"pass","message":"是中文，没有数字帖的迹象","public_message":"是中文，没有数字帖的迹象","measured":0.0,"limit":0.5,"basis":"不得是外语帖，也不得是报表、统计、总结、股票之类的数字帖","borrowed_from":"standard","penalty":null,"remedy":"","spans":[],"evidence":[]},{"rule":"codename","label":"代号","status":"pass","message":"彩带","public_message":"已写明","measured":null,"limit":null,"basis":"须写明代号","borrowed_from":"standard","penalty":null,"remedy":"","spans":[],"evidence":[]},{"rule":"target","label":"被帖者","status":"pass","message":"菊篱","public_message":"菊篱","measured":1,"limit":1,"basis":"须写明被帖者，一帖一人","borrowed_from":"standard","penalty":null,"remedy":"","spans":[],"evidence":[]},{"rule":"real_name","label":"真身","status":"pass","message":"没有出现真身 ID","public_message":"没有出现真身 ID","measured":0,"limit":0,"basis":"只能写马甲，不得出现真身 ID","borrowed_from":null,"penalty":null,"remedy":"","spans":[],"evidence":[]},{"rule":"deadline","label":"时限","status":"pass","message":"3 月 9 日 19:00 收到，在时限 3 月 9 日 20:00 之内","public_message":"在时限 3 月 9 日 20:00 之内","measured":null,"limit":null,"basis":"当天 20:00 前交；迟交最晚到其后一天 10:00","borrowed_from":"standard","penalty":null,"remedy":"","spans":[],"evidence":[]}],"notes":[],"reuse":{"han":60,"searched":3,"matches":[{"number":1,"start":21,"end":53,"source_id":"旧稿","source_start":0,"source_end":32,"han":30,"own":true,"verbatim":true,"similarity":1.0,"text":"轻线笔也明妹水鞋铺，买街旧菜黑流低也看绿桥酒墙推想，居墨收土就深","source_text":"轻线笔也明妹水鞋铺，买街旧菜黑流低也看绿桥酒墙推想，居墨收土就深","author":"老槐树","title":"旧稿","date":"2020","link":null,"struck":false}],"left_out":[],"search_hints":["黑布借炉走羊园铺哭盐的明绿开暗","昏书枝田石线笔井炉的村看鞋近，叶"],"stock_phrases":[]}}');
INSERT INTO "decisions" VALUES(4,4,'{"action":"ruled","at":"2026-12-25T16:35:37+08:00","status":"fail","summary":"不通过：字数。","failed":["length"],"penalty":"redo","remedy":"请于 3 月 10 日 10:00 前补足 90 字；到时仍不够，出帖者出局，被帖者复活。","reason":"","announced":false}','{"status":"fail","heading":"第 2 轮杀帖　代号彩带","summary":"不通过：字数。","rules":"短帖","kind":"杀帖","make_up":true,"counts":{"han":80,"word_style":87},"findings":[{"rule":"length","label":"字数","status":"fail","message":"汉字 80（连标点约 87），补交的要求 90 字以上，还差 10 字","public_message":"汉字 80（连标点约 87），补交的要求 90 字以上，还差 10 字","measured":80,"limit":90,"basis":"不少于 60 字；补交的不少于 90 字","borrowed_from":null,"penalty":"redo","remedy":"请于 3 月 10 日 10:00 前补足 90 字；到时仍不够，出帖者出局，被帖者复活。","spans":[{"start":21,"end":108}],"evidence":[]},{"rule":"plagiarism","label":"抄袭","status":"pass","message":"对照了 3 篇，未发现他人文字","public_message":"对照了 3 篇，未发现他人文字","measured":0.0,"limit":0.2,"basis":"他人的文字不得超过 20%","borrowed_from":"standard","penalty":null,"remedy":"","spans":[],"evidence":[]},{"rule":"old_post","label":"旧帖","status":"pass","message":"对照了 3 篇，未发现本人旧作","public_message":"对照了 3 篇，未发现本人旧作","measured":0.0,"limit":0.3,"basis":"本人的旧作不得超过 30%","borrowed_from":"standard","penalty":null,"remedy":"","spans":[],"evidence":[]},{"rule":"language","label":"外语与数字","status":"pass","message":"是中文，没有数字帖的迹象","public_message":"是中文，没有数字帖的迹象","measured":0.0,"limit":0.5,"basis":"不得是外语帖，也不得是报表、统计、总结、股票之类的数字帖","borrowed_from":"standard","penalty":null,"remedy":"","spans":[],"evidence":[]},{"rule":"codename","label":"代号","status":"pass","message":"彩带","public_message":"已写明","measured":null,"limit":null,"basis":"须写明代号","borrowed_from":"standard","penalty":null,"remedy":"","spans":[],"evidence":[]},{"rule":"target","label":"被帖者","status":"pass","message":"菊篱","public_message":"菊篱","measured":1,"limit":1,"basis":"须写明被帖者，一帖一人","borrowed_from":"standard","penalty":null,"remedy":"","spans":[],"evidence":[]},{"rule":"real_name","label":"真身","status":"pass","message":"没有出现真身 ID","public_message":"没有出现真身 ID","measured":0,"limit":0,"basis":"只能写马甲，不得出现真身 ID","borrowed_from":null,"penalty":null,"remedy":"","spans":[],"evidence":[]},{"rule":"deadline","label":"时限","status":"pass","message":"3 月 10 日 09:00 收到，过了 3 月 9 日 20:00，在补交时限 3 月 10 日 10:00 之内","public_message":"过了 3 月 9 日 20:00，在补交时限 3 月 10 日 10:00 之内","measured":null,"limit":null,"basis":"当天 20:00 前交；迟交最晚到其后一天 10:00","borrowed_from":"standard","penalty":null,"remedy":"","spans":[],"evidence":[]}],"notes":[],"reuse":{"han":80,"searched":3,"matches":[],"left_out":[],"search_hints":["姐糖衣灯晨的墨看新鞋裳针洗昼，远店昼暗霜匹火也"],"stock_phrases":[]}}');
INSERT INTO "decisions" VALUES(5,4,'{"action":"overruled","at":"2026-12-25T16:35:37+08:00","status":"pass","summary":"裁判认定通过。","failed":[],"penalty":null,"remedy":"","reason":"事先准许","announced":false}',NULL);
CREATE TABLE exits (
    id INTEGER PRIMARY KEY,
    alias TEXT NOT NULL REFERENCES players ON UPDATE CASCADE,
    round INTEGER NOT NULL,
    cause TEXT CHECK (cause IN ('killed', 'voted', 'penalty'))
);
INSERT INTO "exits" VALUES(1,'菊篱',2,'killed');
CREATE TABLE floors (
    id INTEGER PRIMARY KEY,
    alias TEXT NOT NULL REFERENCES players ON UPDATE CASCADE,
    time TEXT,
    edited INTEGER NOT NULL,
    text TEXT NOT NULL,
    edited_into INTEGER REFERENCES floors
);
INSERT INTO "floors" VALUES(1,'松风','2026-03-06T20:30:00+08:00',0,'茶就灯晨山匹蓝羊烧！远黄浅店城买却晒黑布匹流！站白就庄灯晨草推，也锅庄送井明推河买街线。水晒弟墙远白雨蓝晨云。',NULL);
INSERT INTO "floors" VALUES(2,'竹影','2026-03-06T21:00:00+08:00',0,'啊桥墨碗山面匹煮水根深鸭高父。晒裳镇墙桥墨妹羊呢，蓝茶听新暗枝笑却？田屋红山笔雾墙买瓦呢匹新塘听新，低鸭却黑。',NULL);
INSERT INTO "floors" VALUES(3,'荷露','2026-03-08T08:30:00+08:00',0,'晨水还门煮岸又封匠，很哭冷看山霜线虫庄羊，很镇田鞋开鸭果居……鸡封邻。',NULL);
CREATE TABLE game (
    uid TEXT NOT NULL,
    title TEXT NOT NULL,
    keeper TEXT NOT NULL CHECK (keeper IN ('referee', 'player')),
    rules_name TEXT NOT NULL,
    rules_source TEXT NOT NULL,
    suffix TEXT NOT NULL,
    revealed INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "game" VALUES('1e7478ebc010','第一版','referee','短帖','extends = "standard"
[check_in.length]
min = 40
[kill.length]
min = 60
make_up = 90
','FY',0);
CREATE TABLE guesses (
    id INTEGER PRIMARY KEY,
    post INTEGER NOT NULL REFERENCES posts,
    at TEXT NOT NULL
);
INSERT INTO "guesses" VALUES(1,4,'2026-12-25T16:35:43+08:00');
CREATE TABLE nights (round INTEGER PRIMARY KEY, date TEXT NOT NULL);
INSERT INTO "nights" VALUES(1,'2026-03-08');
CREATE TABLE players (alias TEXT PRIMARY KEY, role TEXT);
INSERT INTO "players" VALUES('松风','杀手');
INSERT INTO "players" VALUES('竹影','杀手');
INSERT INTO "players" VALUES('梅雪','刺客');
INSERT INTO "players" VALUES('兰舟','剑侠');
INSERT INTO "players" VALUES('菊篱','游侠');
INSERT INTO "players" VALUES('荷露','游侠');
INSERT INTO "players" VALUES('柳烟','游侠');
CREATE TABLE posts (
    number INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    round INTEGER NOT NULL,
    sender TEXT REFERENCES players ON UPDATE CASCADE,
    received TEXT,
    due TEXT,
    from_forum INTEGER NOT NULL,
    make_up INTEGER NOT NULL,
    replaces INTEGER REFERENCES posts,
    floor INTEGER REFERENCES floors,
    exits_seen INTEGER NOT NULL,
    text TEXT NOT NULL,
    parts TEXT NOT NULL,
    writer TEXT REFERENCES players ON UPDATE CASCADE
);
INSERT INTO "posts" VALUES(1,'报到帖',0,'松风','2026-03-06T20:30:00+08:00',NULL,1,0,NULL,1,0,'茶就灯晨山匹蓝羊烧！远黄浅店城买却晒黑布匹流！站白就庄灯晨草推，也锅庄送井明推河买街线。水晒弟墙远白雨蓝晨云。','{"kind":"报到帖","round":null,"codename":null,"target":null,"title":null,"body":"茶就灯晨山匹蓝羊烧！远黄浅店城买却晒黑布匹流！站白就庄灯晨草推，也锅庄送井明推河买街线。水晒弟墙远白雨蓝晨云。","genre":"prose","targets":[],"accused":null,"says_rescue":false,"earlier_target":null,"rival_genre":null,"body_spans":[{"start":0,"end":55}],"set_aside":[],"doubts":[],"_traced_body":{"text":"茶就灯晨山匹蓝羊烧！远黄浅店城买却晒黑布匹流！站白就庄灯晨草推，也锅庄送井明推河买街线。水晒弟墙远白雨蓝晨云。","runs":[[0,55]]}}',NULL);
INSERT INTO "posts" VALUES(2,'报到帖',0,'竹影','2026-03-06T21:00:00+08:00',NULL,1,0,NULL,2,0,'啊桥墨碗山面匹煮水根深鸭高父。晒裳镇墙桥墨妹羊呢，蓝茶听新暗枝笑却？田屋红山笔雾墙买瓦呢匹新塘听新，低鸭却黑。','{"kind":"报到帖","round":null,"codename":null,"target":null,"title":null,"body":"啊桥墨碗山面匹煮水根深鸭高父。晒裳镇墙桥墨妹羊呢，蓝茶听新暗枝笑却？田屋红山笔雾墙买瓦呢匹新塘听新，低鸭却黑。","genre":"prose","targets":[],"accused":null,"says_rescue":false,"earlier_target":null,"rival_genre":null,"body_spans":[{"start":0,"end":55}],"set_aside":[],"doubts":[],"_traced_body":{"text":"啊桥墨碗山面匹煮水根深鸭高父。晒裳镇墙桥墨妹羊呢，蓝茶听新暗枝笑却？田屋红山笔雾墙买瓦呢匹新塘听新，低鸭却黑。","runs":[[0,55]]}}',NULL);
INSERT INTO "posts" VALUES(3,'杀帖',2,'松风','2026-03-09T19:00:00+08:00',NULL,0,0,NULL,NULL,0,'【第2轮杀帖】代号：彩带 杀：菊篱FY

轻线笔也明妹水鞋铺，买街旧菜黑流低也看绿桥酒墙推想，居墨收土就深。黑布借炉走羊园铺哭盐的明绿开暗！昏书枝田石线笔井炉的村看鞋近，叶。','{"kind":"杀帖","round":2,"codename":"彩带","target":"菊篱","title":null,"body":"轻线笔也明妹水鞋铺，买街旧菜黑流低也看绿桥酒墙推想，居墨收土就深。黑布借炉走羊园铺哭盐的明绿开暗！昏书枝田石线笔井炉的村看鞋近，叶。","genre":"prose","targets":["菊篱"],"accused":null,"says_rescue":false,"earlier_target":null,"rival_genre":null,"body_spans":[{"start":21,"end":87}],"set_aside":[{"kind":"header","label":"帖头","text":"【第2轮杀帖】代号：彩带 杀：菊篱FY"}],"doubts":[],"_traced_body":{"text":"轻线笔也明妹水鞋铺，买街旧菜黑流低也看绿桥酒墙推想，居墨收土就深。黑布借炉走羊园铺哭盐的明绿开暗！昏书枝田石线笔井炉的村看鞋近，叶。","runs":[[21,87]]}}',NULL);
INSERT INTO "posts" VALUES(4,'杀帖',2,'松风','2026-03-10T09:00:00+08:00',NULL,0,1,3,NULL,0,'【第2轮杀帖】代号：彩带 杀：菊篱FY

姐糖衣灯晨的墨看新鞋裳针洗昼，远店昼暗霜匹火也，邻买街石瓦酒塘还黑就笔枝轻店黄，暖土山快菜煮重暗霜的听，云低还近檐看冷弟米鱼的坡米裳，弟灶收高买城饭低针路面泥想开就，接面轻。','{"kind":"杀帖","round":2,"codename":"彩带","target":"菊篱","title":null,"body":"姐糖衣灯晨的墨看新鞋裳针洗昼，远店昼暗霜匹火也，邻买街石瓦酒塘还黑就笔枝轻店黄，暖土山快菜煮重暗霜的听，云低还近檐看冷弟米鱼的坡米裳，弟灶收高买城饭低针路面泥想开就，接面轻。","genre":"prose","targets":["菊篱"],"accused":null,"says_rescue":false,"earlier_target":null,"rival_genre":null,"body_spans":[{"start":21,"end":108}],"set_aside":[{"kind":"header","label":"帖头","text":"【第2轮杀帖】代号：彩带 杀：菊篱FY"}],"doubts":[],"_traced_body":{"text":"姐糖衣灯晨的墨看新鞋裳针洗昼，远店昼暗霜匹火也，邻买街石瓦酒塘还黑就笔枝轻店黄，暖土山快菜煮重暗霜的听，云低还近檐看冷弟米鱼的坡米裳，弟灶收高买城饭低针路面泥想开就，接面轻。","runs":[[21,108]]}}',NULL);
CREATE TABLE referees (name TEXT PRIMARY KEY);
INSERT INTO "referees" VALUES('值班哨子');
CREATE TABLE suspects (
    guess INTEGER NOT NULL REFERENCES guesses,
    rank INTEGER NOT NULL,
    alias TEXT NOT NULL REFERENCES players ON UPDATE CASCADE,
    probability REAL NOT NULL,
    shortlisted INTEGER NOT NULL,
    PRIMARY KEY (guess, rank)
);
INSERT INTO "suspects" VALUES(1,1,'竹影',5.25503518151051673967e-01,1);
INSERT INTO "suspects" VALUES(1,2,'松风',4.67216024587885858654e-01,1);
INSERT INTO "suspects" VALUES(1,3,'荷露',7.05313312231080347114e-03,0);
INSERT INTO "suspects" VALUES(1,4,'兰舟',7.13606519706475213304e-05,0);
INSERT INTO "suspects" VALUES(1,5,'柳烟',7.13606519706475213304e-05,0);
INSERT INTO "suspects" VALUES(1,6,'梅雪',7.13606519706475213304e-05,0);
COMMIT;
