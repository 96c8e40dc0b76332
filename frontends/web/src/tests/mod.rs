//! The routes, called without a socket. tests/cli/web.rs has what needs a real server.

mod classes;
mod door;
mod hiding;
mod limits;
mod own_trees;
mod replays;
mod rights;
mod secrets;
mod snake;

use std::{path::Path, sync::Arc};

use axum::{
    Router,
    body::Body,
    http::{HeaderMap, Request, StatusCode},
};
use http_body_util::BodyExt;
use parlor_core::{Clock, Handle, twenty};
use serde_json::{Value, json};
use tokio::runtime::Runtime;
use tower::ServiceExt;

use crate::{
    keys::KeyFile, links::Links, listener::Peer, options::Options, routes, server::Server,
    sharing::Sharing,
};

/// The replies that teach `starter` a bat.
const BAT: [&str; 6] = ["y", "y", "n", "bat", "Can it fly?", "y"];

struct Parlor {
    server: Arc<Server>,
    routes: Router,
    runtime: Runtime,
}

/// Someone who presents one secret.
#[derive(Clone)]
struct Client<'a> {
    parlor: &'a Parlor,
    secret: String,
    address: [u8; 4],
}

struct Answer {
    status: StatusCode,
    headers: HeaderMap,
    text: String,
}

impl Parlor {
    fn new() -> Self {
        Self::with(&Options::default(), None)
    }

    fn with(options: &Options, host_name: Option<&str>) -> Self {
        let engine = Handle::in_memory(Clock::System).unwrap();
        let engine = engine.as_player(host_name.map(|name| name.parse().unwrap()));
        Self::serving(engine, options)
    }

    /// A server on a log with a file, which another can be started on later.
    fn in_folder(folder: &Path, options: &Options) -> Self {
        Self::serving(Handle::open(Some(&folder.join("log.db")), Clock::System).unwrap(), options)
    }

    fn serving(engine: Handle, options: &Options) -> Self {
        let key_file = KeyFile::beside(engine.log_path().unwrap().as_deref());
        let kept = key_file.read(options.new_links).unwrap();
        let links = Links { public: options.url.clone() };
        let (sharing, _) = Sharing::new("127.0.0.1:4020".parse().unwrap(), options);
        let server = Arc::new(Server::new(engine, key_file, kept, links, sharing).unwrap());
        let runtime = Runtime::new().unwrap();
        let followed = server.clone();
        runtime.spawn(async move { followed.follow_classes().await });
        Self { routes: routes::all(server.clone()), server, runtime }
    }

    fn client(&self, secret: &str) -> Client<'_> {
        Client { parlor: self, secret: secret.into(), address: [127, 0, 0, 1] }
    }

    fn host(&self) -> Client<'_> {
        self.client(&self.server.host_secret)
    }

    fn visitor(&self) -> Client<'_> {
        self.client(&self.server.class().key.guest_secret())
    }

    fn guest(&self, name: &str) -> Client<'_> {
        let joined = self.visitor().post("/join", json!({ "name": name }));
        self.client(joined.json()["token"].as_str().expect(&joined.text))
    }

    /// Plays a round on `starter` without the server, as the command line would.
    fn play_elsewhere(&self, player: &str, replies: &[&str]) {
        let engine = self.server.class().engine.as_player(Some(player.parse().unwrap()));
        let start = twenty::Start { tree: Some("starter".parse().unwrap()), ..Default::default() };
        let game = engine.call(start).unwrap().game;
        for &text in replies {
            engine.call(twenty::Reply { game, text: text.into() }).unwrap();
        }
    }

    fn knows(&self, thing: &str) -> bool {
        let nodes = self.host().call("twenty.shape", json!({ "tree": "starter" }));
        nodes.as_array().unwrap().iter().any(|node| node["text"] == thing)
    }
}

impl Client<'_> {
    fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl Into<Body>,
    ) -> Answer {
        let mut request = Request::builder().method(method).uri(path).body(body.into()).unwrap();
        request.extensions_mut().insert(Peer(self.address.into()));
        let bearer = format!("Bearer {}", self.secret);
        for &(name, value) in
            [("host", "127.0.0.1:4020"), ("authorization", &bearer)].iter().chain(headers)
        {
            let name: axum::http::HeaderName = name.parse().unwrap();
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        self.parlor.runtime.block_on(async {
            let response = self.parlor.routes.clone().oneshot(request).await.unwrap();
            let (parts, body) = response.into_parts();
            let text = String::from_utf8_lossy(&body.collect().await.unwrap().to_bytes()).into();
            Answer { status: parts.status, headers: parts.headers, text }
        })
    }

    fn get(&self, path: &str) -> Answer {
        self.send("GET", path, &[], Body::empty())
    }

    fn post(&self, path: &str, body: Value) -> Answer {
        self.send("POST", path, &[], body.to_string())
    }

    fn attempt(&self, command: &str, args: Value) -> Value {
        self.post("/api", json!({ "command": command, "args": args })).json()
    }

    #[track_caller]
    fn call(&self, command: &str, args: Value) -> Value {
        let reply = self.attempt(command, args);
        reply.get("ok").unwrap_or_else(|| panic!("{command}: {reply}")).clone()
    }

    #[track_caller]
    fn is_forbidden(&self, command: &str, args: Value) {
        assert_eq!(self.attempt(command, args)["error"]["code"], "forbidden", "{command}");
    }

    fn join_status(&self, name: &str) -> u16 {
        self.post("/join", json!({ "name": name })).status.as_u16()
    }

    /// Plays a round on `starter`, and gives its name.
    fn play(&self, replies: &[&str]) -> String {
        self.play_on("starter", replies)
    }

    fn play_on(&self, tree: &str, replies: &[&str]) -> String {
        let game = self.call("twenty.start", json!({ "tree": tree }))["game"].clone();
        for text in replies {
            self.call("twenty.reply", json!({ "game": game, "text": text }));
        }
        game.as_str().unwrap().into()
    }
}

impl Answer {
    fn json(&self) -> Value {
        serde_json::from_str(&self.text).expect(&self.text)
    }
}
