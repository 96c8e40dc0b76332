//! The routes, called without a socket. tests/cli/web.rs has what needs a real server.

mod door;
mod limits;
mod rights;
mod secrets;

use std::sync::Arc;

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

use crate::{links::Links, options::Options, routes, server::Server};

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
        let links = Links::new("127.0.0.1:4020".parse().unwrap(), options).unwrap();
        let server = Arc::new(Server::new(engine.clone(), links).unwrap());
        let runtime = Runtime::new().unwrap();
        let follower = engine.follow().unwrap();
        let followed = server.clone();
        runtime.spawn(
            async move { followed.news.follow(&engine, follower, parlor_core::Seq(0)).await },
        );
        Self { routes: routes::all(server.clone()), server, runtime }
    }

    fn client(&self, secret: &str) -> Client<'_> {
        Client { parlor: self, secret: secret.into() }
    }

    fn host(&self) -> Client<'_> {
        self.client(&self.server.links.host_secret)
    }

    fn visitor(&self) -> Client<'_> {
        self.client(&self.server.links.guest_secret)
    }

    fn guest(&self, name: &str) -> Client<'_> {
        let joined = self.visitor().post("/join", json!({ "name": name }));
        self.client(joined.json()["token"].as_str().expect(&joined.text))
    }

    /// Plays a round on `starter` without the server, as the command line would.
    fn play_elsewhere(&self, player: &str, replies: &[&str]) {
        let engine = self.server.engine.as_player(Some(player.parse().unwrap()));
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

    /// Plays a round on `starter`, and gives its name.
    fn play(&self, replies: &[&str]) -> String {
        let game = self.call("twenty.start", json!({ "tree": "starter" }))["game"].clone();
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
