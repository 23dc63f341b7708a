<?php
$sp = 'http://127.0.0.1:' . getenv('PORT');
$metadata['urn:sp'] = ['AssertionConsumerService' => "$sp/saml/module.php/saml/sp/saml2-acs.php/sp"];
