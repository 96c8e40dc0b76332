//! What outlasts a restart, and serving one class after another.

use serde_json::json;

use super::{BAT, Options, Parlor};

#[test]
fn seats_and_links_outlast_a_restart_until_new_links_are_made() {
    let folder = tempfile::tempdir().unwrap();
    let start =
        |new_links| Parlor::in_folder(folder.path(), &Options { new_links, ..Options::default() });
    let parlor = start(false);
    let [host, link] = [parlor.host().secret, parlor.visitor().secret];
    let [ann, rex] = ["ann", "rex"].map(|name| parlor.guest(name).secret);
    parlor.client(&ann).play(&BAT);
    parlor.host().call("room.send_away", json!({ "name": "rex" }));
    drop(parlor);

    let parlor = start(false);
    assert_eq!(parlor.client(&rex).get("/room").status, 401);
    assert_eq!(parlor.client(&link).join_status("ann"), 409);
    parlor.client(&ann).call("history.undo", json!({}));
    assert_eq!(parlor.client(&host).call("history.verify", json!({}))["ok"], true);
    drop(parlor);

    let parlor = start(true);
    for secret in [host, link, ann] {
        assert_eq!(parlor.client(&secret).get("/room").status, 401);
    }
    parlor.guest("ann");
}

#[test]
fn each_class_has_its_own_log_and_links_and_the_last_is_served_again() {
    let folder = tempfile::tempdir().unwrap();
    let parlor = Parlor::in_folder(folder.path(), &Options::default());
    let change = |change| parlor.host().post("/door", change).status;
    let first_link = parlor.visitor();
    let ann = parlor.guest("ann");
    ann.play(&BAT);
    assert_eq!(change(json!({ "new_class": "7B" })), 200);
    assert!(!parlor.knows("bat"));
    assert_eq!([ann.get("/room").status, first_link.get("/room").status], [401, 401]);
    let namesake = parlor.guest("ann").secret;
    for (name, status) in [("7b", 409), ("../log", 400), ("", 400), ("NUL", 400)] {
        assert_eq!(change(json!({ "new_class": name })), status, "{name}");
    }
    assert_eq!(change(json!({ "class": "../log" })), 404);

    assert_eq!(change(json!({ "class": null })), 200);
    assert_eq!(ann.get("/room").json()["games"], json!(["twenty-1"]));
    assert_eq!(change(json!({ "class": "7B" })), 200);
    let again = Parlor::in_folder(folder.path(), &Options::default());
    assert_eq!(again.client(&namesake).get("/room").json()["games"], json!([]));
}
