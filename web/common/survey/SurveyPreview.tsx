export { SurveyPreview } from './survey-preview.tsx';
