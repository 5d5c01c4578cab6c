from xml.etree import ElementTree


def bring(app, content, name="data.csv"):
    return app.file_uploader("upload").set_value((name, content, "text/csv")).run()


def upload(app, content, name="data.csv"):
    """Bring a file, and accept the response if one is proposed."""
    proposed = [button for button in bring(app, content, name).button if button.key == "explain"]
    return proposed[0].click().run() if proposed else app


def asked(app):
    return " ".join(each.value.replace("\\", "") for each in app.markdown)


def table(app, name):
    (body,) = (each.proto.body for each in app.get("html") if f'label="{name}"' in each.proto.body)
    return [[cell.text for cell in row] for row in ElementTree.fromstring(body).iter("tr")]


def estimate(app, category, term):
    return {tuple(row[:2]): row[2] for row in table(app, "Coefficients")}[category, term]
