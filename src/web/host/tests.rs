use axum::body::Body;
use hyper::service::Service as _;
use hyper_util::service::TowerToHyperService;

use super::*;
use crate::config::Config;
use crate::service::Service;

#[tokio::test]
async fn every_route_needs_the_key() {
    let Config(settings) = Config::from_toml("store.path = 'none'").unwrap();
    let (service, actor) = Service::start(&settings, 1024).unwrap();
    tokio::spawn(actor.run());
    let service = Arc::new(service);
    let (key, nowhere) = (service.host_key.0.clone(), ([127, 0, 0, 1], 0).into());
    let site = Arc::new(Site::new(service, nowhere, nowhere, &settings.web));
    let app = TowerToHyperService::new(crate::web::router(site));
    let status = async |method: &str, path: &str, credentials: Option<&str>| {
        let mut request = Request::builder().method(method).uri(path);
        if let Some(credentials) = credentials {
            request = request.header(header::AUTHORIZATION, credentials);
        }
        app.call(request.body(Body::empty()).unwrap())
            .await
            .unwrap()
            .status()
    };

    let right = format!("Bearer {key}");
    let wrong = [
        "Bearer ",
        &right[..right.len() - 1],
        &format!("{right}0"),
        &format!("Basic {key}"),
        &key,
    ];
    for route in routes()
        .map(|(path, _)| path)
        .into_iter()
        .chain(["/no-such-route"])
    {
        let path = format!("/api/host{}", route.replace("{id}", "1"));
        for method in ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"] {
            for credentials in wrong.map(Some).into_iter().chain([None]) {
                assert_eq!(
                    status(method, &path, credentials).await,
                    401,
                    "{method} {path}"
                );
            }
            assert_ne!(
                status(method, &path, Some(&right)).await,
                401,
                "{method} {path}"
            );
        }
    }
    assert_eq!(status("GET", "/api/host/players", Some(&right)).await, 200);
}

#[test]
fn the_pages_types_are_those_of_the_replies() {
    crate::protocol::Declarations::default()
        .with::<crate::web::status::BoardReport>()
        .with::<crate::class::Lobby>()
        .with::<crate::class::Pupil>()
        .with::<crate::store::LessonHeading>()
        .with::<address::AddressReport>()
        .with::<lesson::LessonReport>()
        .with::<players::MarkedGame>()
        .check("src/web/types/api.d.ts");
}
