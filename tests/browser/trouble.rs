//! What the page says when something is wrong.

use crate::{
    driver::Device::{Desktop, Phone},
    page::{Page, TURNED_BLINKER},
    server::Server,
};

#[test]
fn a_stopped_server_is_reported_until_it_is_back() {
    let mut page = Page::with_blinker(Desktop);
    page.server.process.0.kill().unwrap();
    page.server.process.0.wait().unwrap();
    page.click("#step");
    page.wait_to_see("The server has stopped");
    page.server = Server::start_on(page.server.address.rsplit_once(':').unwrap().1, &page.folder, "");
    page.wait_to_see("Generation 1");
    assert_eq!(page.text("#notices").trim(), "");
    assert_eq!(page.lit(), TURNED_BLINKER);
}

#[cfg(unix)]
#[test]
fn a_hung_server_is_reported_until_it_answers() {
    use rustix::process::{Pid, Signal, kill_process};

    let page = Page::with_blinker(Desktop);
    let server = Pid::from_child(&page.server.process.0);
    kill_process(server, Signal::STOP).unwrap();
    page.click("#step");
    page.wait_to_see("Waiting for the server");
    kill_process(server, Signal::CONT).unwrap();
    page.wait_to_see("Generation 1");
    assert_eq!(page.text("#notices").trim(), "");
}

#[test]
fn an_error_covers_no_control_on_a_phone() {
    let page = Page::empty(Phone);
    page.upload_text("bad.xml", &format!("<life><world><cells>{}</cells></world></life>", "many ".repeat(50)));
    page.wait_to_see("Could not open");
    let out_of_reach = page.script(
        "return [...document.querySelectorAll(':is(header, footer) :is(button, input):not(#species *)')]
             .filter((control) => {
                 const box = control.getBoundingClientRect();
                 const seen = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
                 return box.width > 0 && !control.contains(seen);
             })
             .map((control) => control.id)",
    );
    assert_eq!(out_of_reach, serde_json::json!([]));
}
