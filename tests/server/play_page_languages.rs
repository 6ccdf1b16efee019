//! The play page in Traditional Chinese.

use serde_json::json;

use crate::browser::PHONE;
use crate::support::{Chromium, Server};

/// No word of English may be left, such as one from a server's `message`.
#[track_caller]
fn sees_only_chinese(page: &Chromium, selector: &str, text: &str) {
    page.sees(selector, text);
    let english = "return ['main', '#notices'].flatMap((part) =>
        document.querySelector(part).innerText.match(/[a-z]{3,}/gi) ?? [])";
    assert_eq!(page.run(english), json!([]));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_browser_chooses_the_language_and_the_address_or_the_switch_overrules_it() {
    let server = Server::start(&[]);
    let page = Chromium::open("about:blank", PHONE);
    let language = || page.run("return document.documentElement.lang");
    for tag in ["zh-HK", "zh-TW", "zh-MO"] {
        page.before_each_page(&format!(
            "Object.defineProperty(navigator, 'languages', {{value: ['{tag}'], configurable: true}})"
        ));
        page.go(&server.url("/"));
        page.sees("#play", "開始玩");
        assert_eq!(language(), "zh-Hant");
    }
    page.go(&server.url("/?lang=en"));
    page.click("#play");
    page.click("#hint");
    page.sees("#lesson", "You cannot win");
    assert_eq!(language(), "en");
    page.click("#language [value=zh-Hant]");
    sees_only_chinese(&page, "#lesson", "贏不了");
    page.reload();
    page.sees("#story", "輪到你");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn what_the_server_says_is_worded_from_its_fields() {
    let server = Server::start(&[]);
    server.host("POST", "tasks", r#"{"kind": "quiz"}"#);
    let page = Chromium::open(&server.url("/?lang=zh-Hant"), PHONE);
    page.type_in("main:not([inert]) #name", "Teacher\n");
    sees_only_chinese(&page, "#join-problem", "不可以用這個名字");
    page.type_in("#name", "陳小美\n");
    page.click("#close-code");
    sees_only_chinese(&page, "#task-title", "測驗 1（火柴遊戲）");

    page.click("#open-more");
    page.click("#games [value=marienbad]");
    page.type_in("#start-piles", "5000\n");
    sees_only_chinese(&page, "#problem", "1000");
    page.type_in("#start-piles", "1 4\n");
    for next in ["我能贏嗎", "線索", "怎樣拿"] {
        page.sees("#hint", next);
        page.click("#hint");
    }
    sees_only_chinese(&page, "#lesson", "拿 B 堆的 4 根");
    page.type_in("#take-count", "1\n");
    page.sees("#story", "電腦拿了");
    page.click("#resign");
    page.click("#review");
    sees_only_chinese(&page, "#lesson", "你輸在第 1 步");

    page.click("#back");
    page.click("#start-task");
    for number in 1..=8 {
        page.sees("#quiz-number", &format!("第 {number} 題"));
        page.click("#nothing-wins");
    }
    sees_only_chinese(&page, "#marks", "才會贏");
}
