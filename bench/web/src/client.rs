//! One guest's connection.

use std::time::{Duration, Instant};

use http_body_util::BodyExt;
use hyper::{Request, client::conn::http1};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::net::TcpStream;

use crate::Result;

pub struct Client {
    /// How long each command took.
    pub waits: Vec<Duration>,
    address: String,
    secret: String,
    sender: http1::SendRequest<String>,
}

impl Client {
    pub async fn with_link(link: &str) -> Result<Self> {
        let (address, secret) =
            link.trim_start_matches("http://").split_once("/#").ok_or("not a link")?;
        Self::connect(address, secret).await
    }

    pub async fn join(link: &str, name: &str) -> Result<Self> {
        let mut client = Self::with_link(link).await?;
        let joined = client.post("/join", json!({ "name": name })).await?;
        client.secret = joined["token"].as_str().ok_or("no token")?.into();
        Ok(client)
    }

    pub async fn second_connection(&self) -> Result<Self> {
        Self::connect(&self.address, &self.secret).await
    }

    pub async fn call(&mut self, command: &str, args: Value) -> Result<Value> {
        let start = Instant::now();
        let mut reply = self.post("/api", json!({ "command": command, "args": args })).await?;
        self.waits.push(start.elapsed());
        Ok(reply["ok"].take())
    }

    /// Waits for news again and again, as an open page does.
    pub async fn listen(mut self, topic: &str) -> Result<()> {
        let mut seen = json!({ topic: null });
        loop {
            seen = self.post("/news", seen).await?;
        }
    }

    async fn connect(address: &str, secret: &str) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let (sender, connection) = http1::handshake(TokioIo::new(stream)).await?;
        tokio::spawn(connection);
        Ok(Self { waits: Vec::new(), address: address.into(), secret: secret.into(), sender })
    }

    pub async fn post(&mut self, route: &str, body: Value) -> Result<Value> {
        let request = Request::post(route)
            .header("host", &self.address)
            .header("authorization", format!("Bearer {}", self.secret))
            .body(body.to_string())?;
        self.sender.ready().await?;
        let response = self.sender.send_request(request).await?;
        let reply: Value = serde_json::from_slice(&response.collect().await?.to_bytes())?;
        match reply.get("error") {
            Some(error) => Err(format!("{body}: {error}").into()),
            None => Ok(reply),
        }
    }
}
