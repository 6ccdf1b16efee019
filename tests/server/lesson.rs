//! A whole lesson, run from the teacher's page in real Chromium, against simulated pupils.

use std::process::{Child, Stdio};

use crate::browser::{join, more};
use crate::host_page::unfold_more;
use crate::storage::Data;
use crate::support::{Chromium, Server, eventually, laststick};

const TEACHER: usize = 0;

/// Thirty simulated pupils, sent home on drop.
struct Rehearsal(Child);

impl Rehearsal {
    fn start(server: &Server) -> Self {
        let flags = [
            "load",
            &server.address.to_string(),
            "--class",
            "30",
            "--think",
            "40ms",
            "--duration",
            "5m",
        ];
        Self(
            laststick(&flags)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }
}

impl Drop for Rehearsal {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Lesson {
    browser: Chromium,
    board: usize,
    pupil: usize,
    server: Server,
    data: Data,
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_teacher_runs_a_whole_lesson() {
    let data = Data::new();
    let server = data.serve();
    let mut browser = Chromium::open(&server.url("/host"), (1366, 900));
    let board = browser.open_window(&server.url("/board"));
    let pupil = browser.open_window(&server.url("/"));
    let lesson = Lesson {
        browser,
        board,
        pupil,
        server,
        data,
    };

    lesson.start();
    let mut rehearsal = Rehearsal::start(&lesson.server);
    lesson.take_the_register();
    lesson.set_the_work();
    lesson.pause();
    lesson.see_who_understands();
    lesson.hold_a_tournament();
    lesson.clear_up();
    assert!(eventually(|| rehearsal.0.try_wait().unwrap()).success());
}

impl Lesson {
    fn teacher(&self) -> &Chromium {
        self.browser.turn_to(TEACHER)
    }

    fn board(&self) -> &Chromium {
        self.browser.turn_to(self.board)
    }

    fn pupil(&self) -> &Chromium {
        self.browser.turn_to(self.pupil)
    }

    fn open_pupil(&self, name: &str) -> &Chromium {
        let page = self.teacher();
        page.type_in("#find", name);
        page.sees("#pupils li:only-child", name);
        page.click("#pupils button");
        page.sees("#pupil-name", name);
        page
    }

    fn start(&self) {
        let page = self.teacher();
        page.type_in("#key", "guess\n");
        page.sees("#wrong-key", "not the key");
        page.look("0-locked");
        page.go(&self
            .server
            .url(&format!("/host#{}", self.server.host_key())));
        unfold_more(page);
        page.type_in("#lesson-title", "7B, period 3\n");
        page.sees("#title", "7B, period 3");
        assert_eq!(page.run("return location.hash"), "");
        page.look("1-started");
    }

    fn take_the_register(&self) {
        join(self.pupil(), "<b>Rude</b>");
        let mut terminal = self.server.player();
        terminal.ask("join Tel");
        self.teacher().sees("#headcount", "32 here");

        let page = self.open_pupil("<b>Rude</b>");
        page.type_in("#new-name", "Ann\n");
        page.click("#close-pupil");
        self.pupil().sees("#my-name", "Ann");
        self.open_pupil("Ann").click("#remove");
        self.pupil().click("#reconnect");
        self.pupil().sees("#offline", "Ask to be let back in.");
        self.pupil().look("2-removed");
        self.teacher().sees("#remove", "Let back in");
        self.teacher().click("#remove");
        self.teacher().sees("#remove", "Remove");
        self.teacher().click("#close-pupil");
        self.pupil().click("#reconnect");
        self.teacher().sees("#headcount", "32 here");

        let page = self.open_pupil("Tel");
        page.click("#remove");
        assert!(
            terminal
                .read_to_end()
                .contains("taken you out of the class")
        );
        page.sees("#remove", "Let back in");
        page.click("#remove");
        page.sees("#remove", "Remove");
        page.click("#new-code");
        let code = page.sees("#issued-code", "-");
        page.look("2-pupil");
        page.click("#close-pupil");
        assert!(
            self.server
                .player()
                .ask(&format!("rejoin {code}"))
                .starts_with("Welcome back, Tel!")
        );

        page.click("#door_closed");
        page.click("#aliases");
        more(self.pupil()).sees("#alias", "Other players see you as");
        assert!(!self.server.board().to_string().contains("Ann"));
        assert_eq!(self.server.bot().ask("join Late").code(), "door_closed");
        self.teacher().reload();
        unfold_more(self.teacher());
        self.teacher().sees("#pupils small", "");
        self.teacher().look("2-aliases");
        self.teacher().click("#aliases");
    }

    fn set_the_work(&self) {
        self.teacher().click("#hints");
        self.teacher().click("#game option:nth-child(3)");
        eventually(|| (self.server.board()["game"] == "nim").then_some(()));
        self.pupil().sees("#task-title", "Nim");
        more(self.pupil()).click("#challenge");
        self.pupil().sees("#title", "Nim challenge");
        self.teacher().click("#game option:nth-child(1)");
        assert_eq!(self.server.bot().ask("review").code(), "hints_off");
    }

    fn pause(&self) {
        self.teacher()
            .type_in("#message", "Which numbers did you lose from?\n");
        self.teacher().sees("#pause-title", "paused");
        self.teacher().look("4-paused");
        self.board().sees("#pause", "Which numbers");
        self.board().look("4-paused-board");
        self.pupil().sees("#paused", "Which numbers");
        self.pupil().look("4-paused-pupil");
        let before = self.server.board();
        self.server.bot().ask("7");
        assert_eq!(self.server.board()["matches"], before["matches"]);
        self.teacher().click("#resume");
        self.pupil().click("#go-first");
        self.pupil().sees("#story", "Your turn.");
        self.pupil().click("#resign");
        self.pupil().sees("#resign", "Yes, give up");
        self.pupil().click("#resign");
        self.pupil()
            .sees("#story", "You gave up. Your wins in a row are back to 0.");
    }

    fn see_who_understands(&self) {
        let page = self.teacher();
        for kind in ["Endgame only", "Understands", "Too few moves"] {
            page.sees("#summary", kind);
        }
        page.sees("#summary", "Guessing");
        page.click("#by-need");
        page.sees("#pupils li:first-child", "Guessing");
        page.sees("#pupils li:nth-last-child(2)", "Understands");
        page.look("5-understanding");
        self.open_pupil("Sim 02 guesser").sees("#games", "(better:");
        page.look("5-games");
        page.reload();
        unfold_more(page);

        assert!(self.server.board()["chart"].is_null());
        page.click("#chart_revealed");
        self.board().sees("#chart", "Pile size");
        self.board().look("5-chart-board");
    }

    fn hold_a_tournament(&self) {
        self.teacher().type_in("#minutes", "10\n");
        self.board().sees("#countdown", "9:");
        self.board().sees("#top li:nth-child(10)", "Sim");
        eventually(|| {
            (self.server.board()["tournament"]["standings"][0]["points"].as_u64() > Some(5))
                .then_some(())
        });
        self.board().look("6-tournament-board");
        self.pupil().sees("#news", "A tournament is on");
        self.teacher().look("6-tournament");
        self.teacher().click("#stop-tournament");
        self.teacher().click("#yes");
        self.board().sees("#podium", "Sim");
        self.board().look("6-podium");
    }

    fn clear_up(&self) {
        let page = self.teacher();
        page.click("#pause");
        page.sees("#pause-title", "paused");
        page.click("#download");
        let file = self
            .browser
            .downloads
            .path()
            .join("laststick-gradebook-lesson-2.csv");
        let expected = self.data.export(&["--lesson", "2"]);
        assert_eq!(expected.lines().count(), 33);
        eventually(|| {
            std::fs::read_to_string(&file)
                .ok()
                .filter(|csv| *csv == expected)
        });

        page.click("#delete-simulated");
        page.look("7-confirm");
        page.click("#yes");
        page.sees("#pupils li:nth-child(2):last-child", "Tel");
        self.open_pupil("Tel").click("#delete-pupil");
        page.click("#yes");
        page.sees("#pupils-note", "Nobody has that name.");
        page.click("#delete-lesson");
        page.click("#yes");
        page.sees("#title", "Lesson 3");
        assert_eq!(self.data.export(&[]).lines().count(), 2);
        assert_eq!(self.data.export(&["--games"]).lines().count(), 1);
    }
}
