<?php
$idp = 'http://127.0.0.1:' . (getenv('PORT') + 1);
$metadata['urn:idp'] = [
    'SingleSignOnService' => "$idp/saml/saml2/idp/SSOService.php",
    'certificate' => 'idp.crt',
];
