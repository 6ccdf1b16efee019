//! A real headless Chromium, driven over WebDriver.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use fantoccini::wd::WindowHandle;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::PATIENCE;

/// The browser and its driver, both ended on drop.
pub(crate) struct Chromium {
    runtime: Runtime,
    client: Client,
    windows: Vec<WindowHandle>,
    driver: Child,
    driver_url: String,
    pub(crate) downloads: TempDir,
}

impl Chromium {
    pub(crate) fn open(url: &str, (width, height): (u32, u32)) -> Self {
        let folder = TempDir::new().unwrap();
        let mut driver = Command::new("chromedriver")
            .arg("--port=0")
            .stdout(Stdio::piped())
            .spawn()
            .expect("chromium-driver must be installed");
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap())
            .lines()
            .map_while(Result::ok);
        let port = lines
            .find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")));
        let options = json!({"goog:chromeOptions": {
            "args": [
                "--headless", "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking",
                "--disable-component-update", "--no-proxy-server",
                // Its sandbox cannot start as root, and it is shown only our own pages.
                "--no-sandbox",
                format!("--user-data-dir={}", folder.path().join("profile").display()),
            ],
            "mobileEmulation": {"deviceMetrics": {"width": width, "height": height, "pixelRatio": 1, "touch": false, "mobile": false}},
            "prefs": {"download.default_directory": folder.path()},
        }});
        let runtime = Runtime::new().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(options.as_object().unwrap().clone());
        let driver_url = format!("http://127.0.0.1:{}", port.unwrap());
        let client = runtime.block_on(builder.connect(&driver_url)).unwrap();
        let windows = vec![runtime.block_on(client.window()).unwrap()];
        let browser = Self {
            runtime,
            client,
            windows,
            driver,
            driver_url,
            downloads: folder,
        };
        browser.go(url);
        browser
    }

    pub(crate) fn go(&self, url: &str) {
        self.runtime.block_on(self.client.goto(url)).unwrap();
    }

    /// Has a script run in every page that is opened from now on, before the page's own.
    pub(crate) fn before_each_page(&self, source: &str) {
        let session = self.runtime.block_on(self.client.session_id());
        let session = session.unwrap().unwrap();
        let url = format!("{}/session/{session}/goog/cdp/execute", self.driver_url);
        let command = json!({
            "cmd": "Page.addScriptToEvaluateOnNewDocument",
            "params": {"source": source},
        });
        let agent = ureq::Agent::config_builder()
            .proxy(None)
            .build()
            .new_agent();
        agent.post(url).send(command.to_string()).unwrap();
    }

    /// Opens another window, and returns the number by which to [`turn_to`](Self::turn_to) it. The
    /// first window is 0.
    pub(crate) fn open_window(&mut self, url: &str) -> usize {
        let window = self
            .runtime
            .block_on(self.client.new_window(false))
            .unwrap();
        self.windows.push(window.handle);
        self.turn_to(self.windows.len() - 1).go(url);
        self.windows.len() - 1
    }

    pub(crate) fn turn_to(&self, window: usize) -> &Self {
        self.runtime
            .block_on(self.client.switch_to_window(self.windows[window].clone()))
            .unwrap();
        self
    }

    /// Closes the present window, and turns to the first.
    pub(crate) fn close_window(&self) {
        self.runtime.block_on(self.client.close_window()).unwrap();
        self.turn_to(0);
    }

    pub(crate) fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
    }

    /// Presses the browser's Back button.
    pub(crate) fn back(&self) {
        self.runtime.block_on(self.client.back()).unwrap();
    }

    pub(crate) fn run(&self, script: &str) -> Value {
        self.runtime
            .block_on(self.client.execute(script, Vec::new()))
            .unwrap()
    }

    /// Repeats an attempt until the page lets it succeed.
    #[track_caller]
    fn until<T>(&self, what: &str, attempt: impl AsyncFn(&Client) -> Option<T>) -> T {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            if let Some(done) = self.runtime.block_on(attempt(&self.client)) {
                return done;
            }
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        panic!(
            "gave up on {what}; the page says {}",
            self.run("return document.body.innerText")
        );
    }

    #[track_caller]
    pub(crate) fn click(&self, selector: &str) {
        self.until(selector, async |page| {
            let element = page.find(Locator::Css(selector)).await.ok()?;
            let is_option = element.tag_name().await.ok()? == "option";
            element.click().await.ok()?;
            // WebDriver reports no error for an option whose list is not taking clicks yet.
            (!is_option || element.is_selected().await.ok()?).then_some(())
        });
    }

    /// Replaces what a field holds. `\n` presses Enter.
    #[track_caller]
    pub(crate) fn type_in(&self, selector: &str, text: &str) {
        self.until(selector, async |page| {
            let field = page.find(Locator::Css(selector)).await.ok()?;
            field.clear().await.ok()?;
            field.send_keys(text).await.ok()
        });
    }

    /// Sends keys to whatever has the focus.
    pub(crate) fn press(&self, keys: &str) {
        self.until(keys, async |page| {
            page.active_element().await.ok()?.send_keys(keys).await.ok()
        });
    }

    /// Waits until an element visibly has `text` in it, and returns all that it says.
    #[track_caller]
    pub(crate) fn sees(&self, selector: &str, text: &str) -> String {
        self.until(&format!("{text:?} in {selector}"), async |page| {
            let shown = page
                .find(Locator::Css(selector))
                .await
                .ok()?
                .text()
                .await
                .ok()?;
            shown.contains(text).then_some(shown)
        })
    }

    /// Checks that the page needs no sideways scrolling. With `SCREENSHOTS` set to a folder, saves
    /// a picture there.
    pub(crate) fn look(&self, name: &str) {
        assert_eq!(
            self.run("return document.documentElement.scrollWidth <= innerWidth"),
            true,
            "{name}"
        );
        if let Some(folder) = std::env::var_os("SCREENSHOTS") {
            let picture = self.runtime.block_on(self.client.screenshot()).unwrap();
            std::fs::write(
                std::path::Path::new(&folder).join(format!("{name}.png")),
                picture,
            )
            .unwrap();
        }
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.client.clone().close());
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
